#include "world/terrain/pages.hpp"

#include <algorithm>
#include <bit>

#include "base/parallel.hpp"
#include "world/terrain/cover.hpp"

namespace thaw::scene {

TerrainPages::TerrainPages(std::shared_ptr<const HeightField> field)
    : field_(std::move(field)), slots_(field_->pageExtremes().size(), -1), levels_(slots_.size(), kNoWater) {}

ivec2 TerrainPages::pageAt(vec2 point) const { return ivec2(field_->layout().cellOf(point)) / field_->pageCells(); }

std::vector<int> TerrainPages::pagesOver(const Region& region) const {
  const ivec2 first = pageAt(region.min);
  const ivec2 last = pageAt(region.max);
  std::vector<int> indices;
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) indices.push_back(z * field_->pageCount().x + x);
  }
  return indices;
}

vec2 TerrainPages::firstCellOf(int index) const {
  const int across = field_->pageCount().x;
  return ivec2(index % across, index / across) * field_->pageCells();
}

Region TerrainPages::regionOf(int index) const {
  const vec2 first = firstCellOf(index);
  return {field_->layout().pointOf(first), field_->layout().pointOf(first + static_cast<float>(field_->pageCells()))};
}

ivec2 TerrainPages::cellsFor(int index, float spacing, float finest) const {
  const Region region = regionOf(index);
  ivec2 cells;
  for (int axis = 0; axis < 2; ++axis) {
    const float length = region.max[axis] - region.min[axis];
    const float wanted = std::max(length / spacing, static_cast<float>(field_->pageCells()));
    const float allowed = std::min({wanted, length / std::max(finest, 1e-9F), float{kMostCells}});
    cells[axis] = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(allowed))));
  }
  return cells;
}

void TerrainPages::forEachNode(int index, int margin, const std::function<void(vec2, vec2)>& visit) const {
  const ivec2 cells = find(index)->cells;
  const vec2 first = firstCellOf(index);
  const vec2 step = static_cast<float>(field_->pageCells()) / vec2(cells);
  std::vector<vec2> diagonal;  // The grid's columns and rows are straight, so this places them all.
  for (int i = -margin; i <= std::max(cells.x, cells.y) + margin; ++i)
    diagonal.push_back(field_->layout().pointOf(first + step * static_cast<float>(i)));
  for (int z = -margin; z <= cells.y + margin; ++z) {
    for (int x = -margin; x <= cells.x + margin; ++x)
      visit(first + step * vec2(x, z), {diagonal[x + margin].x, diagonal[z + margin].y});
  }
}

void TerrainPages::open(const std::map<int, ivec2>& cellsByPage) {
  std::vector<int> opened;
  for (const auto& [index, cells] : cellsByPage) {
    if (find(index) != nullptr) continue;
    slots_[index] = static_cast<int>(pages_.size());
    pages_.push_back({cells});
    opened.push_back(index);
  }
  inParallel(opened.size(), [&](std::size_t i) {
    Page& page = pages_[slots_[opened[i]]];
    page.nodes.reserve(static_cast<std::size_t>(page.cells.x + 1) * (page.cells.y + 1));
    forEachNode(opened[i], 0, [&](vec2 cell, vec2 /*point*/) { page.nodes.push_back(field_->sample(cell)); });
  });
}

std::vector<vec2> TerrainPages::pointsOf(int index) const {
  std::vector<vec2> points;
  forEachNode(index, 0, [&](vec2 /*cell*/, vec2 point) { points.push_back(point); });
  return points;
}

std::vector<TerrainPages::Measured> TerrainPages::measure(int index,
                                                          const std::function<float(vec2, float)>& function) const {
  const auto heightOnly = [&](ivec2 node) { return TerrainNode{field_->heightAt(node)}; };
  std::vector<vec3> surface;
  forEachNode(index, 1, [&](vec2 cell, vec2 point) {
    surface.push_back(atHeight(point, function(point, interpolate(cell, field_->count() - 1, heightOnly).height)));
  });
  const ivec2 cells = find(index)->cells;
  const int row = cells.x + 3;
  std::vector<Measured> measured;
  for (int z = 1; z <= cells.y + 1; ++z) {
    for (int at = z * row + 1; at < (z + 1) * row - 1; ++at) {
      const vec3 alongX = surface[at + 1] - surface[at - 1];
      const vec3 alongZ = surface[at + row] - surface[at - row];
      measured.push_back({surface[at].y, {alongX.y / alongX.x, alongZ.y / alongZ.z}});
    }
  }
  return measured;
}

std::size_t TerrainPages::nodeCount() const {
  std::size_t count = 0;
  for (const Page& page : pages_) count += page.nodes.size();
  return count;
}

TerrainNode TerrainPages::sample(vec2 point) const {
  const vec2 cell = field_->layout().cellOf(point);
  const vec2 inPages = cell / static_cast<float>(field_->pageCells());
  // The clamp only keeps a point that is not a number inside the table.
  const ivec2 corner = glm::clamp(ivec2(inPages), ivec2(0), field_->pageCount() - 1);
  const int index = corner.y * field_->pageCount().x + corner.x;
  const Page* page = find(index);
  TerrainNode node = page == nullptr ? field_->sample(cell)
                                     : interpolate((inPages - vec2(corner)) * vec2(page->cells), page->cells,
                                                   [&](ivec2 at) { return (*page)[at]; });
  node.surface = std::min(node.surface, shoreAtLevel(node.height, levels_[index]));
  return node;
}

Extremes TerrainPages::extremesOf(int index) const {
  const Page* page = find(index);
  if (page == nullptr) return field_->pageExtremes()[index];
  const std::vector<vec2> points = pointsOf(index);
  const int row = page->cells.x + 1;
  Extremes extremes;
  for (int at = 0; const TerrainNode& node : page->nodes) {
    const auto slopeTo = [&](int other, bool exists) {
      return exists ? std::abs(page->nodes[other].height - node.height) / glm::distance(points[other], points[at]) : 0;
    };
    const vec2 sided(std::max(slopeTo(at - 1, at % row > 0), slopeTo(at + 1, at % row < row - 1)),
                     std::max(slopeTo(at - row, at >= row), slopeTo(at + row, at + row < std::ssize(points))));
    extremes.add({node.height, node.height, glm::length(glm::max(sided, glm::abs(node.slope)))});
    ++at;
  }
  return extremes;
}

}  // namespace thaw::scene
