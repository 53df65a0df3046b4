// The part of Scene that finds what a ray meets.
#include "world/physics/solids.hpp"
#include "world/scene/scene.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::scene {
namespace {

/// Where a ray enters the running water that lies over the ground that it has met. With none, the hit is as it was.
Hit throughCurrent(const Scene& scene, const Ray& ray, const Hit& hit) {
  constexpr float kFirstStep = 0.02F;
  constexpr int kBisections = 10;
  const float reached = glm::distance(hit.point, ray.origin);
  const auto isUnder = [&](float distance) {
    const vec3 point = ray.origin + ray.direction * distance;
    const std::optional<WaterColumn> water = scene.waterAt(xz(point));
    return water && point.y < water->level;
  };
  if (hit.kind != Hit::Kind::Ground || scene.bodyAt(xz(hit.point)) != nullptr || !isUnder(reached)) return hit;
  float under = reached;
  float above = reached - kFirstStep;
  while (above > 0 && isUnder(above)) {
    under = above;
    above = std::max(2 * above - reached, 0.0F);
  }
  for (int i = 0; i < kBisections; ++i) {
    const float middle = (above + under) / 2;
    (isUnder(middle) ? under : above) = middle;
  }
  return {Hit::Kind::Water, ray.origin + ray.direction * under};
}

}  // namespace

std::optional<Hit> Scene::pick(const Ray& ray, bool withObjects) const {
  constexpr float kFarthest = 1e5F;
  std::optional<Hit> hit;
  float nearest = kFarthest;
  const auto offer = [&](float distance, Hit::Kind kind) {
    if (!(distance < nearest)) return;
    nearest = distance;
    hit = Hit{kind, ray.origin + ray.direction * distance};
  };
  if (const auto point = snowpack_->hit(ray, terrain_.hit(ray)))
    offer(glm::distance(*point, ray.origin), Hit::Kind::Ground);
  for (const WaterBody& body : water()) {
    const float distance = (body.level - ray.origin.y) / ray.direction.y;
    if (distance > 0 && distance < terrain_.reach() && bodyAt(xz(ray.origin + ray.direction * distance)) == &body) {
      offer(distance, Hit::Kind::Water);
    }
  }
  if (hit) hit = throughCurrent(*this, ray, *hit);
  if (!withObjects && !solids_->anyIsFirm()) return hit;
  // A level that is flush with the terrain is met first.
  constexpr float kFlush = 0.01F;
  const auto met =
      solids_->pick(ray.origin, ray.origin + ray.direction * (nearest + kFlush),
                    [&](const physics::Solid& solid) { return withObjects || solid.role == physics::Role::Ground; });
  if (!met) return hit;
  if (withObjects) return Hit{Hit::Kind::Object, met->point, met->solid->id};
  // The ground of a level is the top of its snow.
  constexpr float kShallowestRay = 0.2F;
  const float depth =
      ray.direction.y < 0 ? snowDepth_ * snowShareAt(met->point) + snowpack_->liftAt(xz(met->point)) : 0;
  const vec3 top = met->point - ray.direction * (depth / std::max(-ray.direction.y, kShallowestRay));
  return throughCurrent(*this, ray, {Hit::Kind::Ground, top, met->solid->id, /*onLevel=*/true});
}

}  // namespace thaw::scene
