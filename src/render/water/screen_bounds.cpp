#include "render/water/screen_bounds.hpp"

#include "render/texels.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::render {
namespace {

/// Adds the part of an edge that is in front of the near plane. It takes clip coordinates, and gives them divided.
void addEdge(Box& seen, vec4 a, vec4 b) {
  constexpr float kNear = View::kNear;
  if (a.w < b.w) std::swap(a, b);
  if (a.w < kNear) return;
  seen.add(vec3(a) / a.w);
  seen.add(b.w < kNear ? vec3(glm::mix(a, b, (a.w - kNear) / (a.w - b.w))) / kNear : vec3(b) / b.w);
}

}  // namespace

ScreenBounds::ScreenBounds(const View& view, const scene::WaterBody& body, const Outline& outline, float lift) {
  const vec2 half = body.open ? vec2(kHorizonMetres) : extentOf(body);
  const vec3 eye = view.eye() - atHeight(body.centre, body.level);
  const float nearReach = View::kNear * (1 + glm::length(vec2(view.size())) / (2 * view.focalPixels()));
  below = std::abs(eye.x) < half.x && std::abs(eye.z) < half.y && eye.y < lift + nearReach &&
          (!outline.banked || scene::withinBank(body, xz(view.eye())));
  above = eye.y > -lift - nearReach;
  if (below) pixels.size = view.size();
  if (below || !above) return;

  Box seen;
  const auto clip = [&](vec2 point, float height) {
    return view.viewProjection() *
           vec4(atHeight(glm::mix(body.centre, point, half / extentOf(body)), body.level + height), 1);
  };
  vec2 last = outline.points.back();
  for (const vec2 point : outline.points) {
    for (const float height : {-lift, lift}) addEdge(seen, clip(last, height), clip(point, height));
    addEdge(seen, clip(point, -lift), clip(point, lift));
    last = point;
  }
  if (!seen.empty()) pixels = texelsOf(seen, view.size());
}

Box clipBoundsOf(const View& view, const Box& box) {
  std::array<vec4, 8> corners;
  for (int i = 0; i < 8; ++i)
    corners[i] = view.viewProjection() * vec4(glm::mix(box.min, box.max, vec3(i & 1, i >> 1 & 1, i >> 2)), 1);
  Box seen;
  for (int i = 0; i < 8; ++i) {
    for (const int axis : {1, 2, 4}) {
      if ((i & axis) == 0) addEdge(seen, corners[i], corners[i | axis]);
    }
  }
  return seen;
}

gl::Rect united(gl::Rect a, gl::Rect b) {
  if (std::min(b.size.x, b.size.y) <= 0) return a;
  if (std::min(a.size.x, a.size.y) <= 0) return b;
  const ivec2 low = glm::min(a.origin, b.origin);
  return {low, glm::max(a.origin + a.size, b.origin + b.size) - low};
}

gl::Rect grown(gl::Rect rect, int margin, ivec2 size) {
  const ivec2 low = glm::max(rect.origin - margin, 0);
  return {low, glm::min(rect.origin + rect.size + margin, size) - low};
}

}  // namespace thaw::render
