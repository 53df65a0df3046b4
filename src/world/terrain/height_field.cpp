#include "world/terrain/height_field.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "base/parallel.hpp"

namespace thaw::scene {
namespace {

/// The ground grows rugged between these distances from the grid's even part, in metres.
constexpr vec2 kRuggedBetween{160, 250};

int pageCellsFor(ivec2 cells) {
  constexpr int kMostPagesASide = 256;
  constexpr unsigned kFewestPageCells = 8;
  const auto wanted = static_cast<unsigned>(std::max(cells.x, cells.y) / kMostPagesASide + 1);
  return static_cast<int>(std::max(std::bit_ceil(wanted), kFewestPageCells));
}

}  // namespace

vec2 GridLayout::cellsPerDoubling() const {
  return static_cast<float>(borderCells) / glm::log2(1.0F + (reach - half) / doubling);
}

vec2 GridLayout::cellOf(vec2 point) const {
  const vec2 inside = glm::clamp(point, -half, half);
  const vec2 beyond = point - inside;
  const vec2 cell = vec2(cells()) / 2.0F + inside / spacing();
  if (beyond == vec2(0)) return cell;
  return glm::clamp(cell + glm::sign(beyond) * cellsPerDoubling() * glm::log2(1.0F + glm::abs(beyond) / doubling),
                    vec2(0), vec2(cells()));
}

vec2 GridLayout::pointOf(vec2 cell) const {
  const vec2 fromMiddle = cell - vec2(cells()) / 2.0F;
  const vec2 inside = glm::clamp(fromMiddle, vec2(evenCells) / -2.0F, vec2(evenCells) / 2.0F);
  const vec2 beyond = fromMiddle - inside;
  return inside * spacing() + glm::sign(beyond) * doubling * (glm::exp2(glm::abs(beyond) / cellsPerDoubling()) - 1.0F);
}

void Extremes::add(const Extremes& other) {
  *this = {std::min(lowest, other.lowest), std::max(highest, other.highest), std::max(steepest, other.steepest)};
}

HeightField::HeightField(const GridLayout& layout, const NodeFunction& heightOf, const NodeFunction& coverOf)
    : layout_(layout),
      count_(layout.cells() + 1),
      runsPerRow_((count_.x + kRunLength - 1) / kRunLength),
      pageCells_(pageCellsFor(layout.cells())),
      runs_(static_cast<std::size_t>(runsPerRow_) * count_.y),
      steps_(static_cast<std::size_t>(count_.x) * count_.y),
      cover_(coverOf ? steps_.size() : 0),
      pageExtremes_(static_cast<std::size_t>(pageCount().x) * pageCount().y) {
  for (int x = 0; x < count_.x; ++x) placesX_.push_back(layout.pointOf(vec2(x, 0)).x);
  for (int z = 0; z < count_.y; ++z) placesZ_.push_back(layout.pointOf(vec2(0, z)).y);
  inParallel(placesZ_.size(), [&](std::size_t z) {
    std::vector<float> heights(placesX_.size());
    for (std::size_t x = 0; x < heights.size(); ++x) {
      const ivec2 node(x, z);
      heights[x] = heightOf(node, pointOf(node));
      if (coverOf) cover_[z * count_.x + x] = coverOf(node, pointOf(node));
    }
    storeRow(static_cast<int>(z), heights);
  });
  inParallel(pageCount().y, [&](std::size_t pageRow) { measurePages(static_cast<int>(pageRow)); });
}

void HeightField::storeRow(int z, std::span<const float> heights) {
  constexpr float kMostSteps = 65535;
  for (int first = 0; first < count_.x; first += kRunLength) {
    const std::span<const float> run = heights.subspan(first, std::min(kRunLength, count_.x - first));
    vec2 range(run[0]);
    for (const float height : run) range = {std::min(range.x, height), std::max(range.y, height)};
    const float step = std::max((range.y - range.x) / kMostSteps, 1e-20F);
    runs_[z * runsPerRow_ + first / kRunLength] = {range.x, step};
    std::ranges::transform(run, &steps_[static_cast<std::size_t>(z) * count_.x + first], [&](float height) {
      // NOLINTNEXTLINE(bugprone-incorrect-roundings): it is never negative.
      return static_cast<std::uint16_t>((height - range.x) / step + 0.5F);
    });
  }
}

float HeightField::heightAt(ivec2 node) const {
  const Run& run = runs_[node.y * runsPerRow_ + node.x / kRunLength];
  return run.lowest + run.step * static_cast<float>(steps_[static_cast<std::size_t>(node.y) * count_.x + node.x]);
}

std::vector<float> HeightField::heightsOfRow(int z) const {
  z = std::clamp(z, 0, count_.y - 1);
  std::vector<float> heights(placesX_.size());
  for (int x = 0; x < count_.x; ++x) heights[x] = heightAt({x, z});
  return heights;
}

/// `heightOf` takes a column and a row.
inline TerrainNode HeightField::makeNode(ivec2 node, const auto& heightOf) const {
  const int left = std::max(node.x - 1, 0);
  const int right = std::min(node.x + 1, count_.x - 1);
  const int above = std::max(node.y - 1, 0);
  const int below = std::min(node.y + 1, count_.y - 1);
  TerrainNode made{heightOf(node.x, node.y),
                   {(heightOf(right, node.y) - heightOf(left, node.y)) / (placesX_[right] - placesX_[left]),
                    (heightOf(node.x, below) - heightOf(node.x, above)) / (placesZ_[below] - placesZ_[above])},
                   cover_.empty() ? 1 : cover_[static_cast<std::size_t>(node.y) * count_.x + node.x]};
  const float beyondX = std::max(std::abs(placesX_[node.x]) - layout_.half.x, 0.0F);
  const float beyondZ = std::max(std::abs(placesZ_[node.y]) - layout_.half.y, 0.0F);
  if (beyondX + beyondZ > kRuggedBetween.x) {
    const float rugged = glm::smoothstep(kRuggedBetween.x, kRuggedBetween.y, glm::length(vec2(beyondX, beyondZ)));
    made.surface = glm::mix(made.surface, 2.0F, rugged);
  }
  return made;
}

TerrainNode HeightField::nodeAt(ivec2 node) const {
  return makeNode(node, [&](int x, int z) { return heightAt({x, z}); });
}

std::vector<TerrainNode> HeightField::nodesOfRow(int z) const {
  const std::array rows{heightsOfRow(z - 1), heightsOfRow(z), heightsOfRow(z + 1)};
  std::vector<TerrainNode> nodes(placesX_.size());
  for (int x = 0; x < count_.x; ++x)
    nodes[x] = makeNode({x, z}, [&](int column, int row) { return rows[row - z + 1][column]; });
  return nodes;
}

TerrainNode HeightField::sample(vec2 cell) const {
  return interpolate(cell, count_ - 1, [&](ivec2 node) { return nodeAt(node); });
}

/// The steepest slope comes from one-sided differences, so it bounds the cells' surfaces as well as the nodes' slopes.
void HeightField::measurePages(int pageRow) {
  const auto inverseGaps = [](const std::vector<float>& places) {
    std::vector<float> before(places.size() + 1);  // It is 0 past each end.
    for (std::size_t i = 1; i < places.size(); ++i) before[i] = 1 / (places[i] - places[i - 1]);
    return before;
  };
  const std::vector<float> perX = inverseGaps(placesX_);
  const std::vector<float> perZ = inverseGaps(placesZ_);
  const int first = pageRow * pageCells_;
  std::vector<Extremes> columns(placesX_.size());  // With the square of the slope.
  std::vector<float> above = heightsOfRow(first - 1);
  std::vector<float> row = heightsOfRow(first);
  for (int z = first; z <= std::min(first + pageCells_, count_.y - 1); ++z) {
    std::vector<float> below = heightsOfRow(z + 1);
    for (int x = 0; x < count_.x; ++x) {
      const float height = row[x];
      const float alongX = std::max(std::abs(height - row[std::max(x - 1, 0)]) * perX[x],
                                    std::abs(height - row[std::min(x + 1, count_.x - 1)]) * perX[x + 1]);
      const float alongZ = std::max(std::abs(height - above[x]) * perZ[z], std::abs(height - below[x]) * perZ[z + 1]);
      columns[x].add({height, height, alongX * alongX + alongZ * alongZ});
    }
    above = std::exchange(row, std::move(below));
  }
  for (int page = 0; page < pageCount().x; ++page) {
    Extremes& extremes = pageExtremes_[pageRow * pageCount().x + page];
    for (int x = page * pageCells_; x <= std::min((page + 1) * pageCells_, count_.x - 1); ++x) extremes.add(columns[x]);
    extremes.steepest = std::sqrt(extremes.steepest);
  }
}

}  // namespace thaw::scene
