#include "world/water/fall_contacts.hpp"

#include <algorithm>

#include "world/physics/solids.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {
namespace {

using Strike = water::Falls::Strike;

/// A part of an upright figure, as an ellipsoid. The lengths are shares of the figure's height.
struct FigurePart {
  float middle;
  float radius;
  float halfHeight;
};
/// The head, the trunk with its arms, and the legs. The collider of a figure is a plain cylinder, which has no
/// shoulders.
constexpr std::array<FigurePart, 3> kFigureParts{{{0.86F, 0.12F, 0.14F}, {0.53F, 0.21F, 0.24F}, {0.2F, 0.14F, 0.22F}}};

std::optional<Strike> castAtFigure(vec3 base, float height, vec3 from, vec3 to) {
  for (const FigurePart& part : kFigureParts) {
    const vec3 radii = vec3(part.radius, part.halfHeight, part.radius) * height;
    const vec3 start = (from - base - vec3(0, part.middle * height, 0)) / radii;
    const vec3 way = (to - from) / radii;
    const float lengthSquared = std::max(glm::dot(way, way), 1e-12F);
    const float nearest = -glm::dot(start, way) / lengthSquared;
    const float room = nearest * nearest + (1 - glm::dot(start, start)) / lengthSquared;
    if (room < 0 || nearest - std::sqrt(room) > 1 || nearest + std::sqrt(room) < 0) continue;
    const float share = std::max(nearest - std::sqrt(room), 0.0F);
    return Strike{glm::mix(from, to, share), glm::normalize((start + way * share) / radii + vec3(0, 1e-4F, 0))};
  }
  return {};
}

/// Whether the flow's bed rises over a still object, so that water lands on it and runs off it as it does off the
/// ground.
bool isPartOfBed(const Scene& scene, const Object& object, const Box& bounds) {
  if (object.moves) return false;
  const ivec2 cell = water::flowCellAt(xz(bounds.centre()));
  const water::FlowPage* page = scene.waters().flow().find(water::flowPageOf(cell));
  return page != nullptr ? page->ground.bed[water::indexInFlowPage(cell)] > bounds.centre().y : object.shape->rooted;
}

}  // namespace

std::vector<water::Falls::Obstacle> obstaclesToFalls(const Scene& scene, const Box& box) {
  std::vector<water::Falls::Obstacle> obstacles;
  for (const physics::Solid* solid : scene.solids().within(box)) {
    const Object* object = scene.find(solid->id);
    if (object == nullptr || solid->role == physics::Role::Ground || solid->passable) continue;
    const Box bounds = solid->bounds();
    const vec3 size = bounds.size();
    if (solid->core && !solid->mesh->skin.empty() && size.y > object->sides().z) {
      const vec3 base = atHeight(xz(solid->core->transformed(solid->transform).centre()), bounds.min.y);
      const vec3 reach = vec3(1, 0, 1) * (kFigureParts[1].radius * size.y);
      obstacles.push_back({solid->id, {base - reach, base + reach + vec3(0, size.y, 0)}, [=](vec3 from, vec3 to) {
                             return castAtFigure(base, size.y, from, to);
                           }});
    } else if (!isPartOfBed(scene, *object, bounds)) {
      const auto cast = [&scene, solid](vec3 from, vec3 to) -> std::optional<Strike> {
        const auto hit = scene.solids().cast(from, to, [&](const physics::Solid& other) { return &other == solid; });
        if (!hit) return {};
        return Strike{hit->point, glm::faceforward(hit->normal, to - from, hit->normal)};
      };
      obstacles.push_back({solid->id, solid->core ? solid->core->transformed(solid->transform) : bounds, cast});
    }
  }
  return obstacles;
}

void ringWater(const water::Falls& falls, float seconds, Random& random, Contacts& contacts) {
  constexpr float kRingsPerSecond = 1.2F;  // From each strand.
  constexpr float kMostInStep = 6;
  constexpr float kStrengthPerRootThrust = 1.3F;
  constexpr float kStrongest = 0.6F;
  const std::span impacts = falls.impacts();
  const auto strands = static_cast<float>(impacts.size());
  if (impacts.empty()) return;
  const float expected = std::min(kRingsPerSecond * (strands + 2) * seconds, kMostInStep);
  for (auto left = static_cast<int>(expected + random.between(0, 1)); left > 0; --left) {
    const water::Falls::Impact& impact = impacts[static_cast<std::size_t>(random.between(0, strands)) % impacts.size()];
    const float strength =
        std::min(kStrengthPerRootThrust * std::sqrt(impact.flow * glm::length(impact.velocity)), kStrongest);
    if (!impact.obstacle) contacts.splashes.push_back({xz(impact.at), 0.06F + 0.3F * strength, strength});
  }
}

}  // namespace thaw::scene
