#include "water/footprint.hpp"

#include "water/body.hpp"

namespace thaw::water {
namespace {

constexpr float kHorizon = 4000;    // As in water/mesh.vert.
constexpr ivec2 kPixelTile{16, 8};  // As in water/pixel.glsl.

/// For each row of tiles, how far left and right some edges reach, in tiles.
class Spans {
 public:
  Spans(const stage::View& view, ivec2 tiles)
      : scale_(vec2(view.size()) / vec2(kPixelTile) / 2.0F), rows_(tiles.y, vec2(1e9F, -1e9F)) {}

  /// Takes clip coordinates. A view has no roll, so the edge that the near plane would add widens no row.
  void add(vec4 a, vec4 b) {
    constexpr float kNear = stage::View::kNear;
    if (a.w < b.w) std::swap(a, b);
    if (a.w < kNear) return;
    if (b.w < kNear) b = vec4(vec3(glm::mix(a, b, (a.w - kNear) / (a.w - b.w))), kNear);
    vec2 low = (vec2(a) / a.w + 1.0F) * scale_;
    vec2 high = (vec2(b) / b.w + 1.0F) * scale_;
    if (low.y > high.y) std::swap(low, high);
    const float rise = std::max(high.y - low.y, 1e-6F);
    const auto xAt = [&](int y) {
      return glm::mix(low.x, high.x, glm::clamp((static_cast<float>(y) - low.y) / rise, 0.0F, 1.0F));
    };
    const auto rowOf = [&](float y) { return static_cast<int>(glm::clamp(y, 0.0F, static_cast<float>(rows_.size()))); };
    for (int y = rowOf(low.y); y < rowOf(high.y + 1); ++y) {
      rows_[y] = {std::min({rows_[y].x, xAt(y), xAt(y + 1)}), std::max({rows_[y].y, xAt(y), xAt(y + 1)})};
    }
  }
  [[nodiscard]] vec2 row(int y) const { return rows_[y]; }

 private:
  vec2 scale_;
  std::vector<vec2> rows_;
};

}  // namespace

Footprint::Footprint(const stage::View& view, const scene::WaterBody& body, const Shore& shore, float lift) {
  const vec2 half = body.open ? vec2(kHorizon) : extentOf(body);
  const vec3 eye = view.eye() - atHeight(body.centre, body.level);
  const float nearReach = stage::View::kNear * (1 + glm::length(vec2(view.size())) / (2 * view.focalPixels()));
  below = std::abs(eye.x) < half.x && std::abs(eye.z) < half.y && eye.y < lift + nearReach;
  above = eye.y > -lift - nearReach;
  if (!above && !below) return;

  const ivec2 count = (view.size() + kPixelTile - 1) / kPixelTile;
  Spans spans(view, count);
  const auto clip = [&](vec2 point, float height) {
    return view.viewProjection() *
           vec4(atHeight(glm::mix(body.centre, point, half / extentOf(body)), body.level + height), 1);
  };
  vec2 last = shore.outline.back();
  for (const vec2 point : shore.outline) {
    spans.add(clip(last, lift), clip(point, lift));
    spans.add(clip(last, -lift), clip(point, -lift));
    spans.add(clip(point, -lift), clip(point, lift));
    last = point;
  }

  ivec2 low = count;
  ivec2 high(0);
  for (int y = 0; y < count.y; ++y) {
    const ivec2 span =
        below ? ivec2(0, count.x) : ivec2(glm::clamp(spans.row(y) + vec2(0, 1), 0.0F, static_cast<float>(count.x)));
    if (span.x >= span.y) continue;
    for (int x = span.x; x < span.y; ++x) tiles.push_back(static_cast<std::uint32_t>(x + y * 65536));
    low = glm::min(low, {span.x, y});
    high = glm::max(high, {span.y, y + 1});
  }
  if (!tiles.empty()) pixels = grown({low * kPixelTile, (high - low) * kPixelTile}, 0, view.size());
}

gl::Rect grown(gl::Rect rect, int margin, ivec2 size) {
  const ivec2 low = glm::max(rect.origin - margin, 0);
  return {low, glm::min(rect.origin + rect.size + margin, size) - low};
}

}  // namespace thaw::water
