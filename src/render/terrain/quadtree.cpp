#include "render/terrain/quadtree.hpp"

#include <algorithm>
#include <array>

namespace thaw::render {
namespace {

/// How far the land inside a square rises above all the vertices of its grid, or sinks below them.
float reliefBetweenVertices(const scene::Terrain& terrain, vec2 corner, float size) {
  const ivec2 first = terrain.pages().pageAt(corner) + 1;
  const ivec2 end = terrain.pages().pageAt(corner + size);
  if (first.x >= end.x || first.y >= end.y) return 0;
  const scene::Land& land = terrain.land();
  scene::Extremes inside;
  for (int z = first.y; z < end.y; ++z) {
    for (int x = first.x; x < end.x; ++x) inside.add(land.pageExtremes()[z * land.pageCount().x + x]);
  }
  constexpr int kVertices = TerrainQuadtree::kCells + 1;
  scene::Extremes seen;
  for (int i = 0; i < kVertices * kVertices; ++i) {
    const ivec2 vertex(i % kVertices, i / kVertices);
    const float height = terrain.bareHeight(corner + vec2(vertex) * (size / TerrainQuadtree::kCells));
    seen.add({height, height});
  }
  return std::max({inside.highest - seen.highest, seen.lowest - inside.lowest, 0.0F});
}

/// The root mean square of how far a grid of two cells a side strays from the terrain, halfway between its vertices.
float strayOfCoarsestGrid(const scene::Terrain& terrain, vec2 corner, float size) {
  constexpr int kSide = 5;
  std::array<std::array<float, kSide>, kSide> heights{};
  for (int z = 0; z < kSide; ++z) {
    for (int x = 0; x < kSide; ++x) heights[z][x] = terrain.height(corner + vec2(x, z) * (size / (kSide - 1)));
  }
  float sum = 0;
  for (int z = 0; z < kSide; ++z) {
    for (int x = 0; x < kSide; ++x) {
      const float stray = heights[z][x] - (heights[z - z % 2][x - x % 2] + heights[z + z % 2][x + x % 2]) / 2;
      sum += stray * stray;
    }
  }
  return std::sqrt(sum) / kSide;
}

/// How many times more an error counts in a square, where a small pond's outline would show it as corners.
float tightnessOfShore(const scene::Terrain& terrain, vec2 corner, float size) {
  constexpr float kGentleWidth = 10;
  constexpr float kTightest = 8;
  float tightness = 1;
  for (const scene::WaterBody& pond : terrain.water()) {
    const vec2 gap = glm::abs(corner + size / 2 - pond.centre) - size / 2 - pond.reach();
    const float ratio = kGentleWidth / std::min(pond.size.x, pond.size.y);
    if (gap.x < 0 && gap.y < 0) tightness = std::max(tightness, ratio * ratio);
  }
  return std::min(tightness, kTightest);
}

}  // namespace

TerrainQuadtree::TerrainQuadtree(const scene::Terrain& terrain) : terrain_(terrain), squares_{measureWhole()} {}

TerrainQuadtree::Index TerrainQuadtree::quartersOf(Index index) {
  if (squares_[index].quarters == 0) {
    squares_[index].quarters = static_cast<Index>(squares_.size());
    const Square whole = squares_[index];
    const float half = whole.size / 2;
    for (int i = 0; i < 4; ++i) squares_.push_back(measure(whole.corner + vec2(i & 1, i >> 1) * half, half));
  }
  return squares_[index].quarters;
}

void TerrainQuadtree::trim() {
  constexpr std::size_t kMostKept = 200'000;
  if (squares_.size() > kMostKept || snowOnTop_ != terrain_.snowOnTop()) clear();
}

void TerrainQuadtree::clear() {
  snowOnTop_ = terrain_.snowOnTop();
  squares_ = {measureWhole()};
}

TerrainQuadtree::Square TerrainQuadtree::measureWhole() const {
  return measure(vec2(-terrain_.reach()), 2 * terrain_.reach());
}

TerrainQuadtree::Square TerrainQuadtree::measure(vec2 corner, float size) const {
  Square square{terrain_.extremes(corner, corner + size), corner, size};
  const float spacing = size / kCells;
  // Sampling every other cell each way is as good as sampling all, and a finer mesh setting measures hundreds of
  // squares at once.
  constexpr int kSampled = kCells / 2;
  const bool uneven = square.steepest > 0 && spacing > 0.2F;
  for (int cell = 0; uneven && cell < kSampled * kSampled; ++cell) {
    const vec2 start = corner + vec2(cell % kSampled, cell / kSampled) * 2.0F * spacing;
    const scene::Terrain::Sample middle = terrain_.at(start + spacing / 2);
    const float stray = middle.height - (terrain_.height(start) + terrain_.height(start + spacing)) / 2;
    // On a gentle shore, a small error in height moves the waterline a long way.
    const bool shore = middle.shore > -0.9F && middle.shore < 0.3F && square.highest - square.lowest < 4;
    square.error += stray * stray * (shore ? 16.0F : 1.0F);
  }
  // The error is twice the root mean square, not the maximum, so that one sharp crest does not refine a whole hillside.
  square.error = 2 * std::sqrt(square.error) / kSampled;
  // A crease that runs along this grid's lines leaves it no error, but a coarser grid would cut it off. On smooth
  // ground that grid strays 16 times as far, so this changes nothing there.
  constexpr float kCoarsestShare = 0.1F;
  if (uneven) square.error = std::max(square.error, kCoarsestShare * strayOfCoarsestGrid(terrain_, corner, size));
  // The samples may all miss a lone crag or a narrow ridge.
  constexpr float kCragShare = 0.5F;
  if (uneven) square.error = std::max(square.error, kCragShare * reliefBetweenVertices(terrain_, corner, size));
  // They may also miss a pond's bank, and water would then show through a mesh that left it out.
  constexpr float kBankErrorAtOneMetre = 0.15F;
  const float bankError =
      kBankErrorAtOneMetre * spacing * std::sqrt(spacing) * tightnessOfShore(terrain_, corner, size);
  if (uneven) square.error = std::max(square.error, std::min(bankError, terrain_.deepestPondAcross(corner, size)));
  return square;
}

}  // namespace thaw::render
