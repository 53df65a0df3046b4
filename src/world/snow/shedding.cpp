#include "world/snow/shedding.hpp"

#include <algorithm>

#include "world/snow/surface_points.hpp"

namespace thaw::scene {
namespace {

/// An object seen from above, as a grid of its highest faces.
class RoofGrid {
 public:
  static constexpr int kSide = 36;
  struct Tile {
    float height = -INFINITY;
    vec3 normal{0};
  };

  explicit RoofGrid(const Object& object) {
    constexpr float kFinestCell = 0.12F;
    const Box bounds = object.bounds();
    corner_ = xz(bounds.min);
    cell_ = std::max(std::max(bounds.size().x, bounds.size().z) / kSide, kFinestCell);
    forEachSurfacePoint(object, cell_ / 2, [&](vec3 point, vec3 area) {
      Tile* tile = tileAt(xz(point));
      if (tile == nullptr || area.y <= 0) return;
      // Faces within a cell's width of the highest are averaged, so that shingles do not turn the slide.
      if (point.y > tile->height + cell_) tile->normal = vec3(0);
      if (point.y > tile->height - cell_) tile->normal += area;
      tile->height = std::max(tile->height, point.y);
    });
  }

  [[nodiscard]] float cell() const { return cell_; }
  [[nodiscard]] vec2 pointOf(int index) const { return corner_ + (vec2(index % kSide, index / kSide) + 0.5F) * cell_; }
  Tile* tileAt(vec2 point) {
    const vec2 at = glm::floor((point - corner_) / cell_);
    return at == glm::clamp(at, 0.0F, kSide - 1.0F) ? &tiles_[static_cast<std::size_t>(at.y * kSide + at.x)] : nullptr;
  }

 private:
  vec2 corner_{0};
  float cell_ = 0;
  std::array<Tile, std::size_t{kSide} * kSide> tiles_;
};

}  // namespace

std::vector<FallingSnow> slideOff(const Object& object, float depth) {
  constexpr float kSteepestCovered = 0.45F;  // The Y of a face's unit normal.
  constexpr float kLevel = 0.99F;
  constexpr float kSlideAcceleration = 5;
  RoofGrid grid(object);
  const vec2 middle = xz(object.bounds().centre());
  std::vector<FallingSnow> falling;
  for (int index = 0; index < RoofGrid::kSide * RoofGrid::kSide; ++index) {
    const vec2 start = grid.pointOf(index);
    const RoofGrid::Tile tile = *grid.tileAt(start);
    if (tile.normal.y <= kSteepestCovered * glm::length(tile.normal)) continue;
    const bool slopes = tile.normal.y < kLevel * glm::length(tile.normal);
    const vec2 way = headingVector(headingOf(slopes ? xz(tile.normal) : start - middle));
    vec3 edge = atHeight(start, tile.height);
    for (int step = 0; step < 2 * RoofGrid::kSide; ++step) {
      const vec2 next = xz(edge) + way * grid.cell();
      const RoofGrid::Tile* ahead = grid.tileAt(next);
      if (ahead == nullptr || ahead->normal.y == 0) break;
      edge = atHeight(next, std::min(edge.y, ahead->height));
    }
    // A tile on the rim is only partly covered.
    const float area = std::min(tile.normal.y, grid.cell() * grid.cell());
    falling.push_back({edge + atHeight(way * (grid.cell() / 2), depth / 2), way, area * depth,
                       std::sqrt(2 * glm::distance(start, xz(edge)) / kSlideAcceleration)});
  }
  return falling;
}

}  // namespace thaw::scene
