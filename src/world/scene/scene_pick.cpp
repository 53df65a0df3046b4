// The part of Scene that finds what a ray meets.
#include "world/physics/solids.hpp"
#include "world/scene/scene.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::scene {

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
      ray.direction.y < 0 ? snowDepth_ * snowShareAt(met->point) + snowpack_->pack().liftAt(xz(met->point)) : 0;
  const vec3 top = met->point - ray.direction * (depth / std::max(-ray.direction.y, kShallowestRay));
  return Hit{Hit::Kind::Ground, top, met->solid->id, /*onLevel=*/true};
}

}  // namespace thaw::scene
