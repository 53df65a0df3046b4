#pragma once

#include "render/meshes.hpp"
#include "render/scene_state.hpp"
#include "render/view.hpp"

namespace thaw::render {

/// The scene's objects as the toon effect draws them: banded, outlined and covered.
class Objects {
 public:
  /// `LiveColor` is for one view in each live frame. Its levels of detail follow on from the frame before.
  /// `StillColor` has only the objects that stand still, and `MovingColor` the others.
  enum class Output : std::uint8_t { Color, LiveColor, StillColor, MovingColor, CoverMask };
  enum class WaterSide : std::uint8_t { Beyond, Near };
  enum class Casters : std::uint8_t { Still, Moving };

  Objects(gl::Device& device, Meshes& meshes);
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects();

  /// In the background, an edit that needs a mesh prepared afresh is not waited for, and shows when the mesh is ready.
  /// Returns the old setting.
  bool setInBackground(bool inBackground);
  /// Whether such an edit has yet to show.
  [[nodiscard]] bool busy() const;

  /// Starts on the work of the first step in the background.
  void anticipate(const SceneState& world);
  /// Grows and melts the cover.
  void step(const SceneState& world, float seconds);
  void apply(const SceneState& world, const scene::Cover& cover);
  /// The metres of cover that one of the scene's objects could shed.
  float coverDepth(const SceneState& world, std::size_t index);
  /// A strength of 0 settles the cover afresh on the objects that it reaches, which takes back what was painted.
  void apply(const SceneState& world, const scene::Dust& dust);

  /// The amount of cover now, on the first object that takes its amount from the scene.
  [[nodiscard]] std::optional<float> sharedAmount(const scene::Scene& scene) const;

  /// Call once a frame, outside any pass and before draw().
  void prepare(const SceneState& world);
  /// Draws what the `view` sees into the pass's target, setting its own state. The pass names the noise and the
  /// shadows. Color is linear HDR with haze. CoverMask is 0 to 1, tested against the frame's depth.
  void draw(gl::Pass& pass, const View& view, Output output);
  /// Blends the levels of detail that are fading in or out over the target, in a pass of its own if there are any. Call
  /// it after draw() with LiveColor, once all that is behind the objects has its colour.
  void drawFading(gl::Device& device, const gl::Target& target, const gl::Inputs& surroundings, const View& view);
  /// Blends see-through parts over the target, in a pass of its own if there are any. Those
  /// beyond the water's surface are drawn before it, and the others after. In a reflection, all count as beyond it.
  void drawBlended(gl::Device& device, const gl::Target& target, const gl::Inputs& surroundings,
                   const scene::Scene& scene, const View& view, WaterSide side);
  /// Draws depth alone, for a view from the sun that has `texel` metres to a texel. The eye plays no part.
  /// Returns bounds that hold all that it drew, in the view's clip space.
  Box drawShadow(gl::Pass& pass, const View& sunView, float texel, Casters casters);
  /// Changes when the shadows of the still objects do: on an edit, or once their cover has grown or melted by 1 cm.
  [[nodiscard]] std::uint64_t stillRevision() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thaw::render
