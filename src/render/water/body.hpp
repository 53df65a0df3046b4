#pragma once

#include "gl/inputs.hpp"
#include "world/scene/scene.hpp"

namespace thaw::render {

/// Half the size of the rectangle in which a body's surface is simulated and displaced.
inline vec2 extentOf(const scene::WaterBody& body) { return body.open ? body.size / 2.0F : body.reach(); }

/// The first body that lies, in part, under or in `box`; or null.
const scene::WaterBody* bodyUnder(const scene::Scene& scene, const Box& box);

/// The uniform block of render/water/body.glsl.
class BodyBlock {
 public:
  /// It holds until the next call. The drawn surface stays within `lift` of the body's level.
  gl::Inputs of(const scene::Scene& scene, const scene::WaterBody& body, float lift = 0);

 private:
  gl::Buffer buffer_{"water body"};
};

}  // namespace thaw::render
