#pragma once

#include <span>
#include <utility>
#include <vector>

#include "base/math.hpp"

/// Outlines on the water. They run anticlockwise, which means that cross() of two edges in a row is positive.
namespace thaw::water {

using Polygon = std::vector<vec2>;

inline float cross(vec2 a, vec2 b) { return a.x * b.y - a.y * b.x; }
/// A quarter turn anticlockwise.
inline vec2 leftOf(vec2 v) { return {-v.y, v.x}; }
inline vec2 unitAt(float angle) { return {std::cos(angle), std::sin(angle)}; }
/// `v`, turned by the angle of the unit vector `turn`.
inline vec2 turnedBy(vec2 v, vec2 turn) { return turn * v.x + leftOf(turn) * v.y; }

float areaOf(std::span<const vec2> polygon);
vec2 centroidOf(std::span<const vec2> polygon);
Region boundsOf(std::span<const vec2> polygon);
/// The distance to the outline, which need not be convex. It is negative inside.
float distanceTo(std::span<const vec2> polygon, vec2 point);
/// The parts of a convex polygon to the left and to the right of a line. Either may be empty.
std::pair<Polygon, Polygon> split(std::span<const vec2> convex, vec2 through, vec2 along);
/// The convex hull, less as many of its bluntest corners as leaves `mostCorners`.
Polygon hullOf(Polygon points, std::size_t mostCorners);

}  // namespace thaw::water
