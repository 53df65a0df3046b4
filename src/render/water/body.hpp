#pragma once

#include <array>

#include "gl/inputs.hpp"
#include "render/water/constants.hpp"
#include "world/scene/scene.hpp"

namespace thaw::render {

/// Half the size of the rectangle in which a body's surface is simulated and displaced.
inline vec2 extentOf(const scene::WaterBody& body) { return body.open ? body.size / 2.0F : body.reach(); }

/// Whether a body's rectangle lies, in part, under or in `box`.
bool isUnder(const scene::WaterBody& body, const Box& box);
/// The body that `box` stands in or over, or null. Where several rectangles reach it, that is the nearest body.
const scene::WaterBody* bodyUnder(const scene::Scene& scene, const Box& box);

/// Where a body's surface ends: a little way into a pond's bank, or else at its rectangle.
struct Outline {
  std::array<float, kShorePoints> shares{};  ///< Its distance in each direction, as a share of the body's extent.
  std::array<vec2, kShorePoints> points{};
  Box bounds;   ///< Of the points, at height 0.
  bool banked;  ///< It is a pond in a terrain.

  Outline(const scene::Terrain& terrain, const scene::WaterBody& body);
};

/// The uniform blocks of render/water/body.glsl.
class BodyBlock {
 public:
  /// They hold until the next call. The drawn surface stays within `lift` of the body's level.
  gl::Inputs of(const scene::Scene& scene, const scene::WaterBody& body, const Outline& outline, float lift = 0);

 private:
  gl::Buffer body_{"water body"};
  gl::Buffer outline_{"water outline"};
};

}  // namespace thaw::render
