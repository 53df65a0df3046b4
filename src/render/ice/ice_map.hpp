#pragma once

#include <map>

#include "effects/water/ice/sheet.hpp"
#include "effects/water/wind.hpp"
#include "gl/inputs.hpp"
#include "render/scene_state.hpp"

namespace thaw::scene {
class Ice;
}

namespace thaw::render {

const scene::Ice& iceOf(const scene::Scene& scene);
/// A blank one for water that is none of the scene's bodies.
water::Sheet sheetOf(const scene::Scene& scene, const scene::WaterBody* body);
/// How rotten a body's ice looks, from 0 to 1. With no body it is that of streams and puddles.
float thawOf(const SceneState& world, const scene::WaterBody* body);
/// The wind on a body, less what its ice and its floes keep off.
water::Wind windAmongIce(water::Wind wind, const scene::Scene& scene, const scene::WaterBody& body);

/// The fixed ice on the GPU. Its pages lie in an atlas, and only those that have changed are uploaded. A sheet is a few
/// numbers. It holds nothing until a scene has ice.
class IceMap {
 public:
  /// What render/ice/map.glsl reads for one of the scene's bodies, or for any other water. They hold until the next
  /// call. If the pages lie more than a kilometre apart, those round `eye` are drawn.
  gl::Inputs inputs(const SceneState& world, const scene::WaterBody* body, vec2 eye);
  /// Whether a body, or the flow, may have fixed ice.
  static bool hasIce(const scene::Scene& scene, const scene::WaterBody* body);

 private:
  struct Slot {
    int index = 0;
    std::uint64_t uploaded = 0;  ///< The revision of the ice at that time, plus 1.
  };

  void update(const scene::Ice& ice, vec2 eye);
  /// Gives a slot to each page that has none. True if any page has come or gone.
  bool assignSlots(const scene::Ice& ice);
  void uploadTable();

  gl::Texture table_;
  gl::Texture atlas_;
  gl::Buffer block_;
  std::map<std::pair<int, int>, Slot> slots_;  ///< By the page's place.
  ivec2 firstPage_{0};
  ivec2 eyePage_{0};
  std::optional<std::uint64_t> revision_;
};

}  // namespace thaw::render
