#include "render/water/body.hpp"

#include <algorithm>

#include "world/terrain/lake.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::render {
namespace {

/// A single empty texel stands for a body that is no lake.
gl::Texture cellBits(const scene::Lake* lake) {
  const ivec2 cells = lake != nullptr ? lake->size() : ivec2(1);
  const ivec2 size((cells.x + kCellsInTexel - 1) / kCellsInTexel, cells.y);
  const std::size_t rowBytes = std::size_t{4} * size.x;
  std::vector<std::uint8_t> bytes(rowBytes * size.y);
  for (const scene::Run& run : lake != nullptr ? lake->cells() : std::span<const scene::Run>()) {
    for (int byte = run.first / 8; byte <= run.last / 8; ++byte) {
      const unsigned fromFirst = 0xFFU << std::max(run.first - 8 * byte, 0);
      const unsigned upToLast = 0xFFU >> std::max(8 * byte + 7 - run.last, 0);
      bytes[rowBytes * run.row + byte] |= static_cast<std::uint8_t>(fromFirst & upToLast);
    }
  }
  gl::Texture texture("lake cells", size, gl::Format::Rgba8, gl::Filter::Point);
  texture.upload(bytes.data());
  return texture;
}

}  // namespace

bool isUnder(const scene::WaterBody& body, const Box& box) {
  const vec2 gap = glm::abs(xz(box.centre()) - body.centre) - xz(box.size()) / 2.0F - extentOf(body);
  if (!(body.open || (gap.x < 0 && gap.y < 0)) || box.max.y <= body.level) return false;
  const float radius = glm::length(xz(box.size())) / 2;
  return !body.lake || body.lake->distanceTo(xz(box.centre()), radius) < radius;
}

const scene::WaterBody* bodyUnder(const scene::Scene& scene, const Box& box) {
  const auto distanceTo = [&](const scene::WaterBody& body) {
    if (body.lake) return body.lake->distanceTo(xz(box.centre()), scene::Lake::kShoreReach);
    return body.open ? 0 : scene::shoreDistance(body, xz(box.centre()));
  };
  const scene::WaterBody* nearest = nullptr;
  for (const scene::WaterBody& body : scene.water()) {
    if (isUnder(body, box) && (nearest == nullptr || distanceTo(body) < distanceTo(*nearest))) nearest = &body;
  }
  return nearest;
}

Outline::Outline(const scene::Terrain& terrain, const scene::WaterBody& body)
    : banked(terrain.exists() && !body.open), cells(cellBits(body.lake.get())) {
  constexpr int kBisections = 12;
  for (std::size_t i = 0; i < points.size(); ++i) {
    const float angle = 2 * kPi * static_cast<float>(i) / kShorePoints;
    const vec2 direction(std::cos(angle), std::sin(angle));
    const auto pointAt = [&](float share) { return body.centre + direction * extentOf(body) * share; };
    float inside = 0;
    float outside = 1 / std::max(std::abs(direction.x), std::abs(direction.y));
    for (int bisection = 0; banked && !body.lake && bisection < kBisections; ++bisection) {
      const float middle = (inside + outside) / 2;
      (scene::withinBank(body, pointAt(middle)) ? inside : outside) = middle;
    }
    shares[i] = outside;
    points[i] = pointAt(outside);
    bounds.add(atHeight(points[i], 0));
  }
}

bool LevelWatch::moved(const scene::Scene& scene) {
  constexpr float kNoticedMetres = 0.005F;
  const auto isNear = [](float level, const scene::WaterBody& body) {
    return std::abs(level - body.level) < kNoticedMetres;
  };
  if (std::ranges::equal(levels_, scene.water(), isNear)) return false;
  levels_.clear();
  for (const scene::WaterBody& body : scene.water()) levels_.push_back(body.level);
  return true;
}

gl::Inputs BodyBlock::of(const scene::Scene& scene, const scene::WaterBody& body, const Outline& outline, float lift) {
  const std::array<vec4, 3> block{vec4(body.centre, extentOf(body)),
                                  vec4(body.level, lift, body.open, scene.terrain().exists()),
                                  vec4(body.lake ? body.lake->size() : ivec2(0), 0, 0)};
  return {{"WaterBody", body_.uploadBlock(block)},
          {"WaterOutline", outline_.uploadBlock(outline.shares)},
          {"uLakeCells", outline.cells}};
}

}  // namespace thaw::render
