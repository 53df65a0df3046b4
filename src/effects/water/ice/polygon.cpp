#include "effects/water/ice/polygon.hpp"

#include <algorithm>

namespace thaw::water {
namespace {

void forEachSide(std::span<const vec2> polygon, auto visit) {
  for (std::size_t i = 0; i < polygon.size(); ++i) visit(polygon[i], polygon[i + 1 < polygon.size() ? i + 1 : 0]);
}

}  // namespace

float areaOf(std::span<const vec2> polygon) {
  float twice = 0;
  forEachSide(polygon, [&](vec2 from, vec2 to) { twice += cross(from - polygon[0], to - polygon[0]); });
  return twice / 2;
}

vec2 centroidOf(std::span<const vec2> polygon) {
  vec2 moment(0);
  forEachSide(polygon, [&](vec2 from, vec2 to) {
    moment += (from - polygon[0] + (to - polygon[0])) * cross(from - polygon[0], to - polygon[0]);
  });
  const float area = areaOf(polygon);
  return polygon[0] + (area > 0 ? moment / (6 * area) : vec2(0));
}

Region boundsOf(std::span<const vec2> polygon) {
  Region bounds{polygon[0], polygon[0]};
  for (const vec2 corner : polygon) bounds = {glm::min(bounds.min, corner), glm::max(bounds.max, corner)};
  return bounds;
}

float distanceTo(std::span<const vec2> polygon, vec2 point) {
  float nearest = INFINITY;
  bool isInside = false;
  forEachSide(polygon, [&](vec2 from, vec2 to) {
    const vec2 side = to - from;
    const vec2 offset = point - from;
    const vec2 gap = offset - side * std::clamp(glm::dot(offset, side) / (glm::dot(side, side) + 1e-12F), 0.0F, 1.0F);
    nearest = std::min(nearest, glm::dot(gap, gap));
    if ((from.y > point.y) != (to.y > point.y) && (cross(side, offset) > 0) == (side.y > 0)) isInside = !isInside;
  });
  return isInside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

std::pair<Polygon, Polygon> split(std::span<const vec2> convex, vec2 through, vec2 along) {
  std::pair<Polygon, Polygon> parts;
  forEachSide(convex, [&](vec2 from, vec2 to) {
    const float before = cross(along, from - through);
    const float after = cross(along, to - through);
    (before > 0 ? parts.first : parts.second).push_back(from);
    if ((before > 0) == (after > 0)) return;
    const vec2 cut = from + (to - from) * (before / (before - after));
    parts.first.push_back(cut);
    parts.second.push_back(cut);
  });
  return parts;
}

// Andrew's monotone chain.
Polygon hullOf(Polygon points, std::size_t mostCorners) {
  constexpr float kBluntest = 2e-4F;  // Twice the area of a corner that is no corner, in m².
  std::ranges::sort(points, {}, [](vec2 point) { return std::pair(point.x, point.y); });
  Polygon hull;
  for (int half = 0; half < 2 && !points.empty(); ++half) {
    const std::size_t start = hull.size();
    for (const vec2 point : points) {
      while (hull.size() >= start + 2 && cross(hull.back() - hull[hull.size() - 2], point - hull.back()) <= 0)
        hull.pop_back();
      hull.push_back(point);
    }
    hull.pop_back();
    std::ranges::reverse(points);
  }
  const auto sharpness = [&](std::size_t i) {
    return cross(hull[i] - hull[(i + hull.size() - 1) % hull.size()], hull[(i + 1) % hull.size()] - hull[i]);
  };
  while (hull.size() >= 3) {
    std::size_t bluntest = 0;
    for (std::size_t i = 1; i < hull.size(); ++i) bluntest = sharpness(i) < sharpness(bluntest) ? i : bluntest;
    if (hull.size() <= mostCorners && sharpness(bluntest) > kBluntest) return hull;
    hull.erase(hull.begin() + static_cast<std::ptrdiff_t>(bluntest));
  }
  return {};
}

}  // namespace thaw::water
