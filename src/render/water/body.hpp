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

/// Where a body's surface ends: a little way into the bank of a pond or a lake, or else at its rectangle.
struct Outline {
  std::array<float, kShorePoints> shares{};  ///< Its distance in each direction, as a share of the body's extent.
  std::array<vec2, kShorePoints> points{};
  Box bounds;   ///< Of the points, at height 0.
  bool banked;  ///< It is a pond or a lake in a terrain.
  /// A lake's points are those of its rectangle. This has a bit for each cell in that, which is set inside the lake.
  gl::Texture cells;

  Outline(const scene::Terrain& terrain, const scene::WaterBody& body);
};

/// Tells when a map that was drawn for the bodies' levels is out of date.
class LevelWatch {
 public:
  /// Whether any level has moved by more than a few millimetres since this was last true.
  bool moved(const scene::Scene& scene);

 private:
  std::vector<float> levels_;
};

/// The inputs of render/water/body.glsl.
class BodyBlock {
 public:
  /// They hold until the next call. The drawn surface stays within `lift` of the body's level.
  gl::Inputs of(const scene::Scene& scene, const scene::WaterBody& body, const Outline& outline, float lift = 0);

 private:
  gl::Buffer body_{"water body"};
  gl::Buffer outline_{"water outline"};
};

}  // namespace thaw::render
