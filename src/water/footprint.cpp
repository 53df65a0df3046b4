#include "water/footprint.hpp"

#include <array>

#include "water/body.hpp"

namespace thaw::water {
namespace {

constexpr float kHorizon = 4000;  // As in water/mesh.vert.

/// The pixels that hold the part of a box that is in front of the near plane.
gl::Rect pixelsOf(const stage::View& view, const Box& box) {
  if (!view.sees(box)) return {};
  std::array<vec4, 8> corners{};
  for (std::size_t i = 0; i < 8; ++i) {
    corners[i] = view.viewProjection() * vec4(glm::mix(box.min, box.max, glm::bvec3(i & 1U, i & 2U, i & 4U)), 1);
  }
  Box seen;
  constexpr float kNear = stage::View::kNear;
  for (std::size_t i = 0; i < 8; ++i) {
    const vec4 a = corners[i];
    if (a.w < kNear) continue;
    seen.add(vec3(a) / a.w);
    for (const std::size_t axis : {1U, 2U, 4U}) {
      const vec4 b = corners[i ^ axis];
      if (b.w < kNear) seen.add(vec3(glm::mix(a, b, (a.w - kNear) / (a.w - b.w))) / kNear);
    }
  }
  if (seen.empty()) return {};
  const auto pixel = [&](vec3 point) { return glm::clamp(vec2(point) * 0.5F + 0.5F, 0.0F, 1.0F) * vec2(view.size()); };
  const ivec2 low(glm::floor(pixel(seen.min)));
  return {low, ivec2(glm::ceil(pixel(seen.max))) - low};
}

}  // namespace

Footprint::Footprint(const stage::View& view, const scene::WaterBody& body, float lift) {
  const vec3 centre = atHeight(body.centre, body.level);
  const vec3 half = atHeight(body.open ? vec2(kHorizon) : extentOf(body), lift);
  const vec3 eye = view.eye() - centre;
  const float nearReach = stage::View::kNear * (1 + glm::length(vec2(view.size())) / (2 * view.focalPixels()));
  const bool within = std::abs(eye.x) < half.x && std::abs(eye.z) < half.z;
  below = within && eye.y < lift + nearReach;
  above = eye.y > -lift - nearReach;
  pixels = below ? gl::Rect{{0, 0}, view.size()} : above ? pixelsOf(view, {centre - half, centre + half}) : gl::Rect{};
}

gl::Rect grown(gl::Rect rect, int margin, ivec2 size) {
  const ivec2 low = glm::max(rect.origin - margin, 0);
  return {low, glm::min(rect.origin + rect.size + margin, size) - low};
}

}  // namespace thaw::water
