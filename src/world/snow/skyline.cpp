#include "world/snow/skyline.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/level/level_snow.hpp"
#include "world/snow/surface_points.hpp"

namespace thaw::scene {

snow::MeltRates::Skyline skylineOf(const Scene& scene, vec2 corner) {
  constexpr int kSide = snow::MeltRates::kShadeSide;
  constexpr float kCell = snow::MeltRates::kShadeCell;
  constexpr std::size_t kMostPoints = 500'000;  // It bounds the time that a crowded scene takes.
  constexpr float kNarrowest = 0.5F;            // Metres. A post's shadow moves on before it matters.
  const LevelSnow& level = scene.levelSnow();
  snow::MeltRates::Skyline skyline{std::vector<float>(std::size_t{kSide} * kSide)};
  inParallel(kSide, [&](std::size_t z) {
    for (int x = 0; x < kSide; ++x) {
      const vec2 point = corner + vec2(x, z) * kCell;
      const std::optional<float> top = level.topAt(point);
      skyline.grounds[z * kSide + x] = top ? *top : scene.terrain().height(point);
    }
  });
  skyline.tops = skyline.grounds;

  const auto nodeNear = [&](vec2 point) {
    return ivec2(glm::round(glm::clamp((point - corner) / kCell, -1.0F, float{kSide})));
  };
  const auto raise = [&](ivec2 node, float height) {
    if (node != glm::clamp(node, 0, kSide - 1)) return;
    float& top = skyline.tops[node.y * kSide + node.x];
    top = std::max(top, height);
  };
  std::size_t points = 0;
  for (const Object& object : scene.objects()) {
    const Box bounds = object.bounds();
    const ivec2 first = nodeNear(xz(bounds.min));
    const ivec2 last = nodeNear(xz(bounds.max));
    if (object.moves || object.shape->passable || object.spec.ground || first == last ||
        std::max(bounds.size().x, bounds.size().z) < kNarrowest)
      continue;
    if (object.shape->crown == 0) {
      if (points < kMostPoints)
        points +=
            forEachSurfacePoint(object, kCell, [&](vec3 point, vec3 /*area*/) { raise(nodeNear(xz(point)), point.y); });
      continue;
    }
    // A plant is a cone, and a lower one if its crown is thin.
    const float radius = (bounds.size().x + bounds.size().z) / 4;
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        const float share = 1 - glm::distance(corner + vec2(x, z) * kCell, xz(bounds.centre())) / radius;
        if (share > 0) raise({x, z}, bounds.min.y + bounds.size().y * share * object.shape->crown);
      }
    }
  }
  return skyline;
}

}  // namespace thaw::scene
