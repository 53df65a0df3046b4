#pragma once

#include "render/meshes.hpp"
#include "render/scene_state.hpp"
#include "render/view.hpp"

namespace thaw::toon {

/// Adds the effect's parameters to the table.
void declareParams(params::Table& table);

/// Whether an object's own `params` can override this one.
inline bool isPerObject(std::string_view key) { return key.starts_with("toon."); }

/// The scene's objects as the toon effect draws them: banded, outlined and covered.
class Objects {
 public:
  enum class Output : std::uint8_t { Color, CoverMask };
  enum class Casters : std::uint8_t { Still, Moving };

  Objects(gl::Device& device, render::Meshes& meshes);
  Objects(const Objects&) = delete;
  Objects& operator=(const Objects&) = delete;
  ~Objects();

  /// While hurried, an edit that reshapes the cover shows once that is done, and is not waited for. Returns what it
  /// was.
  bool setHurried(bool hurried);
  /// Whether such an edit has yet to show.
  [[nodiscard]] bool busy() const;

  /// Starts on the work of the first step in the background.
  void anticipate(const render::SceneState& world);
  /// Grows and melts the cover.
  void step(const render::SceneState& world, float seconds);
  void apply(const render::SceneState& world, const scene::Cover& cover);
  /// A strength of 0 settles the cover afresh on the objects that it reaches, which takes back what was painted.
  void apply(const render::SceneState& world, const scene::Dust& dust);

  /// Call once a frame, outside any pass and before draw().
  void prepare(const render::SceneState& world);
  /// Draws what the published `view` sees into the pass's target, setting its own state.
  /// Color is linear HDR with haze. CoverMask is 0 to 1, tested against the frame's depth.
  void draw(gl::Pass& pass, const render::View& view, Output output);
  /// Draws depth alone, for a published view from the sun that has `texel` metres to a texel. The eye plays no part.
  /// Returns bounds that hold all that it drew, in the view's clip space.
  Box drawShadow(gl::Pass& pass, const render::View& sunView, float texel, Casters casters);
  /// Changes when the shadows of the still objects do: on an edit, or once their cover has grown or melted by 1 cm.
  [[nodiscard]] std::uint64_t stillRevision() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace thaw::toon
