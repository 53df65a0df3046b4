#include "render/water/shore.hpp"

#include "render/water/body.hpp"

namespace thaw::render {

Shore::Shore(const scene::Terrain& terrain, const scene::WaterBody& body) {
  constexpr int kStepsAcross = 8;  // Points along each side of the body's rectangle.
  constexpr int kStepsIn = 64;
  constexpr int kSpareSteps = 2;
  constexpr float kLapping = 0.03F;  // Metres of height that waves climb.
  const bool banked = terrain.exists() && !body.open;
  vec2 corner(-1);
  for (int side = 0; side < 4; ++side) {
    const vec2 next(-corner.y, corner.x);
    for (int i = 0; i < kStepsAcross; ++i) {
      const vec2 stride =
          glm::mix(corner, next, static_cast<float>(i) / kStepsAcross) * extentOf(body) / float{kStepsIn};
      const auto at = [&](int steps) { return body.centre + stride * static_cast<float>(steps); };
      int steps = kStepsIn;
      while (banked && steps > 0 && terrain.height(at(steps)) > body.level + kLapping) --steps;
      outline.push_back(at(std::min(steps + kSpareSteps, kStepsIn)));
      bounds.add(atHeight(outline.back(), 0));
    }
    corner = next;
  }
}

}  // namespace thaw::render
