#pragma once

#include "base/noise.hpp"
#include "gl/pass.hpp"
#include "world/scene/scene.hpp"

namespace thaw::render {

/// Lumps that break off sliding snow, roll downhill and then sink back into it. They are only seen: their snow never
/// leaves the pack.
class Clods {
 public:
  /// Takes the bursts of clods, and moves all of them on.
  void step(const scene::Scene& scene, const std::vector<scene::Burst>& bursts, float seconds);
  [[nodiscard]] bool empty() const { return clods_.empty(); }
  void draw(gl::Pass& pass);

 private:
  struct Clod {
    vec3 position;
    vec3 velocity;
    float radius;
    float shape;
    float turn = 0;
    float secondsLeft = 0;
  };
  struct Quad {
    vec4 positionAndRadius;
    vec4 turnAndShape;
  };

  std::vector<Clod> clods_;
  gl::Quads<Quad> quads_{"clods"};
  Random random_{3};
};

}  // namespace thaw::render
