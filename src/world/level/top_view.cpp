#include "world/level/top_view.hpp"

#include <algorithm>

#include "world/scene/scene.hpp"

namespace thaw::scene {
namespace {

/// Twice the area of the triangle that a point makes with an edge: Pineda's edge function.
float sideOf(vec2 from, vec2 to, vec2 point) {
  return (to.y - from.y) * (point.x - from.x) - (to.x - from.x) * (point.y - from.y);
}

/// The highest or the lowest of each texel and its eight neighbours.
template <class Choose>
std::vector<float> spreadHeights(std::vector<float> heights, int side, Choose choose) {
  std::vector<float> across = heights;
  const auto count = static_cast<int>(heights.size());
  for (int i = 1; i + 1 < count; ++i) across[i] = choose(choose(heights[i - 1], heights[i]), heights[i + 1]);
  for (int i = side; i + side < count; ++i) heights[i] = choose(choose(across[i - side], across[i]), across[i + side]);
  return heights;
}

}  // namespace

TopView::TopView(const Scene& scene, const SnowGrid& grid, ivec2 place, std::span<const LevelFace> faces)
    : side(kLevelPageSide + 1 + 2 * grid.apron()),
      origin(place * kLevelPageSide - grid.apron()),
      heights(side * side, kNoLevel),
      tops(heights.size()),
      walled(heights.size()),
      scene_(scene),
      grid_(grid) {
  std::vector<const LevelFace*> walls;
  for (const LevelFace& face : faces) {
    if (rasterise(face)) walls.push_back(&face);
  }
  leaveOutSlivers();
  leaveOutBevels();
  leaveOutBuried();
  for (const LevelFace* wall : walls) markWall(cornersOf(*wall));
}

TopView::Corners TopView::cornersOf(const LevelFace& face) const {
  const Object& object = scene_.objects()[face.object];
  const Mesh& mesh = object.mesh();
  Corners corners{};
  for (std::size_t i = 0; i < 3; ++i) {
    const vec3 point = transformPoint(object.transform, mesh.vertices[mesh.indices[face.firstIndex + i]].position);
    corners[i] = atHeight(grid_.texelAt(xz(point)) - vec2(origin), point.y);
  }
  if (glm::determinant(mat3(object.transform)) < 0) std::swap(corners[1], corners[2]);
  return corners;
}

bool TopView::rasterise(const LevelFace& face) {
  constexpr float kSteepestTop = 200;       // A face that is steeper has no area to speak of.
  constexpr float kSeamTexels = 0.002F;     // Faces reach this much farther, so that no texel falls between two.
  constexpr float kUndersideSink = 0.002F;  // Metres. Of two faces back to back, the upward one wins.
  const auto [a, b, c] = cornersOf(face);
  const vec3 metres(grid_.texel, 1, grid_.texel);
  const vec3 normal = glm::cross((b - a) * metres, (c - a) * metres);
  const float upness = std::abs(normal.y) / glm::length(normal);
  if (!(upness > 1 / kSteepestTop)) return true;

  const bool facesUp = normal.y > 0;
  const Top top{-xz(normal) / normal.y,
                facesUp || face.twoSided != 0 ? glm::smoothstep(kBareUpness, kSnowyUpness, upness) : 0, &face};
  const std::array<vec2, 3> corners{xz(a), xz(facesUp ? b : c), xz(facesUp ? c : b)};
  const vec2 low = glm::ceil(glm::min(xz(a), glm::min(xz(b), xz(c))) - kSeamTexels);
  const vec2 high = glm::floor(glm::max(xz(a), glm::max(xz(b), xz(c))) + kSeamTexels);
  const ivec2 first(glm::clamp(low, 0.0F, static_cast<float>(side)));
  const ivec2 last(glm::clamp(high, -1.0F, static_cast<float>(side - 1)));
  for (int z = first.y; z <= last.y; ++z) {
    // Each edge that is not along the row bounds the row's span at one end.
    vec2 span(first.x, last.x);
    for (std::size_t i = 0; i < 3; ++i) {
      const vec2 from = corners[i];
      const vec2 along = corners[(i + 1) % 3] - from;
      if (along.y == 0) continue;
      const float slack = kSeamTexels * (std::abs(along.x) + std::abs(along.y));
      const float x = from.x + (along.x * (static_cast<float>(z) - from.y) - slack) / along.y;
      span = along.y > 0 ? vec2(std::max(span.x, x), span.y) : vec2(span.x, std::min(span.y, x));
    }
    if (span.x > span.y) continue;
    for (auto x = static_cast<int>(std::ceil(span.x)); x <= static_cast<int>(span.y); ++x) {
      const float height = a.y + glm::dot(top.slope, vec2(x, z) - xz(a)) * grid_.texel - (facesUp ? 0 : kUndersideSink);
      const int index = indexOf({x, z});
      if (height <= heights[index]) continue;
      heights[index] = height;
      tops[index] = top;
    }
  }
  return upness < kBareUpness;
}

/// Snow bridges the gaps between planks, and drifts in under a rail. A morphological closing and then an opening take
/// out such things, up to two texels wide.
void TopView::leaveOutSlivers() {
  constexpr float kCoarsestTexel = 0.2F;  // Metres, as are the next two. Two larger texels are no sliver.
  constexpr float kShallowestGap = 0.02F;
  constexpr float kLowestRail = 0.25F;
  if (grid_.texel > kCoarsestTexel) return;
  const auto highest = [](float a, float b) { return std::max(a, b); };
  const auto lowest = [](float a, float b) { return std::min(a, b); };
  const auto adopt = [&](const std::vector<float>& filtered, float leastChange) {
    const std::vector<float> before = heights;
    for (int i = 2 * side + 2; i < side * side - 2 * side - 2; ++i) {
      if (std::abs(filtered[i] - before[i]) < leastChange) continue;
      heights[i] = filtered[i];
      // The new height is that of a texel nearby, which gives its slope too. The outline stays that of the sliver.
      for (int near = 0; near < 25; ++near) {
        const int other = i + indexOf({near % 5 - 2, near / 5 - 2});
        if (before[other] == filtered[i]) tops[i] = {tops[other].slope, tops[other].holds, tops[i].face};
      }
    }
  };
  adopt(spreadHeights(spreadHeights(heights, side, highest), side, lowest), kShallowestGap);
  adopt(spreadHeights(spreadHeights(heights, side, lowest), side, highest), kLowestRail);
}

/// A steep face that is too small to change the height field, such as the bevel of a tile, sheds no snow.
void TopView::leaveOutBevels() {
  constexpr float kLargestBevel = 0.03F;
  for (int i = side; i < (side - 1) * side; ++i) {
    Top& top = tops[i];
    if (top.holds == 1 || top.face == nullptr || glm::normalize(vec3(top.slope, 1)).z >= kSnowyUpness) continue;
    const auto gentlerSide = [&](int step) {
      const float back = heights[i] - heights[i - step];
      const float ahead = heights[i + step] - heights[i];
      return std::abs(back) < std::abs(ahead) ? back : ahead;
    };
    const vec2 rise(gentlerSide(1), gentlerSide(side));
    if (glm::length(rise) < kLargestBevel) top = {rise / grid_.texel, 1, top.face};
  }
}

/// What lies under the terrain has the terrain's snow, and what lies under water has none.
void TopView::leaveOutBuried() {
  constexpr float kFlush = 0.03F;  // A floor this many metres under the terrain still counts as lying on it.
  const Terrain& terrain = scene_.terrain();
  const float highestTerrain =
      terrain.exists() ? terrain.extremes(grid_.pointAt(origin), grid_.pointAt(origin + side)).highest : kNoLevel;
  float highestWater = kNoLevel;
  for (const WaterBody& body : scene_.water()) highestWater = std::max(highestWater, body.level);
  for (int i = 0; i < side * side; ++i) {
    float& height = heights[i];
    if (height == kNoLevel || height >= std::max(highestTerrain - kFlush, highestWater)) continue;
    const vec2 point = grid_.pointAt(origin + ivec2(i % side, i / side));
    if (height < highestTerrain - kFlush && height < terrain.bareHeight(point) - kFlush) {
      height = kBuriedLevel;
      tops[i] = {};
    } else if (const WaterBody* water = height < highestWater ? scene_.bodyAt(point) : nullptr) {
      if (height < water->level) tops[i] = {vec2(0), 0, tops[i].face};
      height = std::max(height, water->level);
    }
  }
}

void TopView::markWall(const Corners& corners) {
  constexpr vec2 kFoot{0.04F, 0.35F};  // A wall stands on a face if it has some part between these metres above it.
  constexpr float kMostSteps = 1 << 15;
  const float highest = std::max({corners[0].y, corners[1].y, corners[2].y});
  for (std::size_t i = 0; i < 3; ++i) {
    const vec3 from = corners[i];
    const vec3 to = corners[(i + 1) % 3];
    const float steps = std::clamp(std::ceil(glm::distance(xz(from), xz(to))), 1.0F, kMostSteps);
    for (int step = 0; step < static_cast<int>(steps); ++step) {
      const vec3 point = glm::mix(from, to, static_cast<float>(step) / steps);
      if (!(std::min(point.x, point.z) >= 0 && std::max(point.x, point.z) < static_cast<float>(side - 1))) continue;
      for (const int offset : {0, 1, side, side + 1}) {
        const int index = indexOf(ivec2(xz(point))) + offset;
        if (point.y < heights[index] + kFoot.y && highest > heights[index] + kFoot.x) walled[index] = true;
      }
    }
  }
}

TopView::Border TopView::borderOf(ivec2 texel, ivec2 direction) const {
  const LevelFace* face = tops[indexOf(texel)].face;
  if (face == nullptr) return {0.5F, direction};
  const Corners corners = cornersOf(*face);
  const float sign = glm::sign(sideOf(xz(corners[0]), xz(corners[1]), xz(corners[2])));
  Border border{1, direction};
  for (std::size_t i = 0; i < 3; ++i) {
    const vec2 from = xz(corners[i]);
    const vec2 to = xz(corners[(i + 1) % 3]);
    const float here = sign * sideOf(from, to, texel);
    const float there = sign * sideOf(from, to, texel + direction);
    if (there < std::min(here, 0.0F) && here / (here - there) < border.reach)
      border = {std::max(here / (here - there), 0.0F), sign * glm::normalize(vec2(from.y - to.y, to.x - from.x))};
  }
  return border;
}

}  // namespace thaw::scene
