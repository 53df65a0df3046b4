#pragma once

#include <functional>

#include "render/scene_state.hpp"
#include "render/view.hpp"
#include "world/scene/selection.hpp"

namespace thaw::render {

/// Ambient occlusion of the ground, as a map seen from above: how much of the sky the objects hide from each spot. A
/// second channel says where wet feet have soaked it.
class Occlusion {
 public:
  /// Draws the depth of the objects that stand still, through the current view with `texel` metres to a texel.
  /// Returns a box, in its clip space, that holds them.
  using StillObjects = std::function<Box(gl::Pass&, const View&, float texel)>;

  void addWetPrints(const std::vector<scene::Stamp>& prints, double seconds);
  /// Brings the map up to date round what `view` sees, and returns what render/occlusion.glsl reads.
  gl::Inputs draw(gl::Device& device, const SceneState& world, const View& view, const gl::Inputs& terrain,
                  const StillObjects& objects);

 private:
  struct WetPrint {
    vec2 at;
    float strength;
    double seconds;
  };
  struct Blob {
    vec4 centreAndRadii;
    vec4 headingAndAmounts;  ///< The heading as a vector; shade; wetness.
  };

  /// Scrolls the cached occlusion of static objects by `shift` texels, and returns the rectangles that are now out of
  /// date.
  std::array<gl::Rect, 4> scroll(ivec2 shift);
  void drawStillShade(gl::Device& device, const View& view, const gl::Inputs& terrain, const StillObjects& objects,
                      std::span<const gl::Rect> stale);
  std::vector<Blob> blobs(const SceneState& world);

  std::vector<WetPrint> wet_;
  scene::Selection moving_{[](const scene::Object& object) { return object.moves; }};
  std::optional<std::uint64_t> revision_;
  vec2 centre_{0};
  float middleHeight_ = 0;             ///< Of the range that the depth maps hold.
  std::array<gl::Texture, 2> depths_;  ///< Depth maps of static objects, from above and from below.
  gl::Buffer block_{"occlusion area"};
  gl::Texture still_;
  gl::Texture map_;
  gl::Rect differs_;  ///< Where blobs were drawn, so that `map_` differs from `still_`.
  gl::Quads<Blob> quads_{"occlusion blobs"};
  bool hasLevel_ = false;
};

}  // namespace thaw::render
