#include "render/water/areas.hpp"

#include <algorithm>

#include "world/water/waters.hpp"

namespace thaw::render {
namespace {

/// The point of a body's level that the camera looks at, or a nearer one if that would leave out the foot of the
/// picture.
vec2 lookedAt(const scene::Camera& camera, const std::array<scene::Ray, 2>& middleAndFoot, float level,
              float halfSide) {
  constexpr float kShallowestDip = 0.02F;
  const float height = camera.position.y - level;
  const scene::Ray& middle = middleAndFoot[0];
  const scene::Ray& foot = middleAndFoot[1];
  if (height <= 0 || foot.direction.y > -kShallowestDip) return xz(camera.position + middle.direction * halfSide);
  const auto aheadTo = [&](const scene::Ray& ray) {
    return xz(ray.direction) * height / std::max(-ray.direction.y, kShallowestDip);
  };
  const vec2 ahead = aheadTo(middle);
  const float farthest = std::max(glm::length(aheadTo(foot)) + halfSide, 2 * height);
  return xz(camera.position) + ahead * std::min(farthest / std::max(glm::length(ahead), 1e-3F), 1.0F);
}

}  // namespace

water::Grid gridOverAll(const scene::Scene& scene, const std::vector<Outline>& outlines, int resolution) {
  Box all;
  constexpr float kStreamDepth = 0.25F;
  float depth = scene.water().empty() ? kStreamDepth : 0.05F;
  for (const scene::WaterBody& body : scene.water()) {
    all.add(atHeight(body.centre - extentOf(body), 0));
    all.add(atHeight(body.centre + extentOf(body), 0));
    depth = std::max(depth, body.depth);
  }
  if (all.empty()) all.add(vec3(0));
  const float side = std::max({all.size().x, all.size().z, 1.0F});
  water::Grid grid{xz(all.centre()) - side / 2, side, depth, resolution, vec2(1), vec2(0)};
  for (const Outline& outline : outlines) {
    grid.wetFrom = glm::min(grid.wetFrom, (xz(outline.bounds.min) - grid.origin) / side);
    grid.wetTo = glm::max(grid.wetTo, (xz(outline.bounds.max) - grid.origin) / side);
  }
  return grid;
}

vec2 focusOf(const scene::Scene& scene, const scene::Camera& camera, float side) {
  const float halfSide = (0.5F - kFadeEndsAt) * side;  // Of the part that shows in full.
  const std::array rays{camera.rayThrough(vec2(0.5F), vec2(1)), camera.rayThrough({0.5F, 1}, vec2(1))};
  vec2 focus(0);
  float leastMiss = std::numeric_limits<float>::infinity();
  for (const scene::WaterBody& body : scene.water()) {
    const vec2 offset = lookedAt(camera, rays, body.level, halfSide) - body.centre;
    const vec2 half = body.open ? vec2(kHorizonMetres) : body.size / 2.0F;
    const float miss = glm::length(glm::max(glm::abs(offset) - half, 0.0F));
    if (!(miss < leastMiss)) continue;
    // The square stays over the water, so that a pond which fits in it keeps it still.
    const vec2 room = glm::max(half - halfSide, 0.0F);
    leastMiss = miss;
    focus = body.centre + glm::clamp(offset, -room, room);
  }

  // A stream takes the square from a body only if it is clearly the nearer, and near enough for its ripples to show.
  constexpr float kBodysLead = 3;
  constexpr float kFarthestStream = 20;
  constexpr int kMiddleCell = (water::kFlowPageCells + water::kFlowPageSide) / 2;
  leastMiss -= kBodysLead;
  for (const auto& page : scene.waters().flow().pages()) {
    const vec3 middle = atHeight(page->pointOf(kMiddleCell), page->ground.bed[kMiddleCell]);
    if (!scene.water().empty() && glm::distance(middle, camera.position) > kFarthestStream) continue;
    const vec2 point = lookedAt(camera, rays, middle.y, halfSide);
    const vec2 nearest = glm::clamp(point, page->region().min, page->region().max);
    if (!(glm::distance(point, nearest) < leastMiss)) continue;
    leastMiss = glm::distance(point, nearest);
    focus = nearest;
  }
  return focus;
}

}  // namespace thaw::render
