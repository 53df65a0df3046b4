#include "world/motion/floors.hpp"

#include <algorithm>

#include "world/level/level_snow.hpp"
#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {

using physics::Role;

Footing Floors::terrain(vec2 point) const {
  if (!scene_.terrain().exists()) {
    const float height = figure_.role == Role::Ground ? 0 : scene_.bedrock();
    return {.height = height, .surface = height};
  }
  const Terrain::Sample ground = scene_.terrain().at(point);
  const Footing untouched{Footing::Kind::Terrain, ground.height, ground.slope, ground.cover, ground.height};
  if (figure_.press == 0) return untouched;
  if (scene_.snowDepth() == 0) return onPack(untouched, point, 1);
  // Under a level's roof there is less snow than the terrain's height allows for.
  const float snow = scene_.snowShareAt(atHeight(point, ground.height));
  const float surface = ground.height - scene_.snowDepth() * (ground.cover - snow);
  return onPack(
      {Footing::Kind::Terrain, surface - scene_.snowDepth() * snow * figure_.press, ground.slope, snow, surface}, point,
      1 - scene_.levelSnow().shelterAt(point));
}

Footing Floors::onPack(Footing footing, vec2 point, float share) const {
  const Snowpack& snowpack = scene_.snowpack();
  if (snowpack.empty()) return footing;
  const bool isBedded = figure_.isBedded && !snowpack.drifts().weathered();
  float lift = share * (isBedded ? snowpack.pack().liftAt(point) : snowpack.liftAt(point));
  if (isBedded && snowpack.melt().begun()) lift = std::min(lift, share * snowpack.liftAt(point));
  if (lift == 0) return footing;
  if (!isBedded) footing.slope += share * snowpack.slopeAt(point, figure_.radius / 2);
  footing.surface += lift;
  footing.snow =
      std::clamp(footing.snow + lift / std::max(scene_.snowDepth(), 1e-4F), 0.0F, std::max(footing.snow, 1.0F));
  footing.height = footing.surface - scene_.snowDepth() * footing.snow * figure_.press;
  return footing;
}

Footing Floors::terrainOrWater(vec2 point) const {
  const Footing bed = terrain(point);
  const Ice& ice = scene_.waters().ice();
  if (const auto floor = figure_.standsOnIce && !figure_.inWater ? ice.floorAt(point, figure_.weight) : std::nullopt) {
    const Footing bare{Footing::Kind::Ice, floor->top, floor->floe != nullptr ? floor->floe->slope : vec2(0), 0,
                       floor->top};
    const Footing top = floor->floe == nullptr && ice.snowOn(point) > 0 ? onPack(bare, point, 1) : bare;
    if (top.height > bed.height) return top;
  }
  const std::optional<WaterColumn> water = figure_.draft ? scene_.waterAt(point) : std::nullopt;
  if (!water || water->level - *figure_.draft <= bed.height) return bed;
  return {Footing::Kind::Water, water->level - *figure_.draft + wave_.height, wave_.slope, 0,
          water->level + wave_.height};
}

Footing Floors::higher(const Footing& footing, const physics::RayHit& hit) const {
  constexpr float kFlush = 1e-3F;
  const bool isLevel = hit.solid->role == Role::Ground;
  // Scenery stands on a level's mesh itself, so that the pieces of a kit join.
  const float snow = !isLevel || figure_.isScenery() ? 0 : scene_.snowDepth() == 0 ? 1 : scene_.snowShareAt(hit.point);
  const float depth = scene_.snowDepth() * snow;
  const vec3 normal = hit.normal.y < 0 ? -hit.normal : hit.normal;
  Footing top{isLevel ? Footing::Kind::Level : Footing::Kind::Deck,
              hit.point.y + depth * (1 - figure_.press),
              -xz(normal) / std::max(normal.y, 0.01F),
              snow,
              hit.point.y + depth,
              hit.solid};
  if (snow > 0) top = onPack(top, xz(hit.point), 1);
  // What lies buried in the snow is no floor.
  if (footing.kind == Footing::Kind::Water) return top.height > footing.height ? top : footing;
  return top.surface > footing.surface - kFlush || (isLevel && top.height > footing.height) ? top : footing;
}

Footing Floors::under(vec2 point, float base) const {
  const Footing ground = terrainOrWater(point);
  const auto isFloor = [&](const physics::Solid& solid) {
    return solid.id != figure_.id && solid.role != Role::Driven && !figure_.pushes(solid, base);
  };
  const float bottom = ground.height - scene_.snowDepth() - 0.01F;
  const auto firstBelow = [&](float top) {
    return top > bottom ? scene_.solids().cast(atHeight(point, top), atHeight(point, bottom), isFloor) : std::nullopt;
  };
  auto hit = firstBelow(base + std::max(figure_.step, figure_.onPath ? Figure::kHighestDeck : 0));
  if (hit && hit->point.y > base + figure_.stepOnto(*hit->solid)) hit = firstBelow(base + figure_.step);
  if (!hit) return ground;
  const Footing footing = higher(ground, *hit);
  if (!figure_.passesScenery || hit->solid->isFirm() || footing.height <= base) return footing;
  // What passes through scenery must not climb the ledges of a wall as if they were stairs.
  constexpr float kHeadroom = 1.5F;
  const auto isSame = [&](const physics::Solid& solid) { return &solid == hit->solid; };
  const bool isCovered =
      scene_.solids().cast(hit->point + vec3(0, 0.01F, 0), hit->point + vec3(0, kHeadroom, 0), isSame).has_value();
  return isCovered || footing.isSteep() ? ground : footing;
}

Footing Floors::beneath(vec3 point) const {
  const Footing ground = terrainOrWater(xz(point));
  const auto hit = scene_.solids().cast(
      point, atHeight(xz(point), std::min(ground.height - scene_.snowDepth(), point.y)),
      [&](const physics::Solid& solid) { return solid.id != figure_.id && solid.role != Role::Driven; });
  return hit ? higher(ground, *hit) : ground;
}

Footing Floors::across(vec2 point, float base) const {
  Footing best = under(point, base);
  const float gap = base - figure_.step / 2;
  if (best.height > gap) return best;
  // The probes lie askew, so that a gap along an axis cannot swallow them all.
  for (const vec2 offset : {vec2(3, 1), vec2(-1, 3), vec2(-3, -1), vec2(1, -3)}) {
    const Footing beside = under(point + glm::normalize(offset) * figure_.radius, base);
    if (beside.isObject() && !beside.isSteep() && beside.height > std::max(best.height, gap) &&
        beside.height < base + figure_.ankle())
      best = beside;
  }
  return best;
}

Footing Floors::lowest(vec2 point) const {
  constexpr float kWorldHeight = 2e4F;
  constexpr float kMostHeadroom = 1.8F;
  constexpr float kPastFace = 2e-3F;
  constexpr int kMostFaces = 256;
  Footing footing = terrainOrWater(point);
  if (figure_.role == Role::Ground || !scene_.solids().anyIsFirm()) return footing;
  const auto isFloor = [&](const physics::Solid& solid) {
    return solid.id != figure_.id && (figure_.isScenery() ? solid.role == Role::Ground : solid.isFirm());
  };
  const float headroom = std::min(figure_.height, kMostHeadroom);

  // Going up, a face that looks down is the way into an object, and one that looks up is the way out onto its top.
  bool isInside = false;
  vec3 from = atHeight(point, -kWorldHeight);
  for (int face = 0; face < kMostFaces; ++face) {
    const auto hit = scene_.solids().cast(from, atHeight(point, kWorldHeight), isFloor);
    if (!hit) break;
    const bool isTop = hit->normal.y > 0;
    // A level's floor often has no underside. A lone face of anything else, such as a leaf, is only overhead.
    const bool isWayOut = isTop && (isInside || hit->solid->role == Role::Ground);
    if (!isWayOut && hit->point.y > footing.height + headroom) break;
    if (isTop) footing = higher(footing, *hit);
    isInside = !isTop;
    from.y = hit->point.y + kPastFace;
  }
  return footing;
}

}  // namespace thaw::scene
