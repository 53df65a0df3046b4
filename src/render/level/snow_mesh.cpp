#include "render/level/snow_mesh.hpp"

#include <algorithm>

#include "render/terrain/patches.hpp"

namespace thaw::render {
namespace {

using glm::max;
using glm::min;
using glm::pow;
#include "render/terrain/lod.glsl"

/// The shoulders of the snow get cells that are this much smaller than marks do.
constexpr float kShoulderDetail = 0.8F;

}  // namespace

struct SnowMesh::Search {
  const scene::SnowGrid& grid;
  const SnowLod& lod;
  const View& view;
  std::shared_ptr<const scene::SnowPage> page;
  std::vector<const SnowChunk*> marked;
  std::vector<const SnowChunk*> untouched;
};

SnowMesh::SnowMesh() {
  array_.attach(0, vertices_, sizeof(SnowVertex),
                {{0, 4, offsetof(SnowVertex, position)}, {1, 2, offsetof(SnowVertex, slope)}});
  array_.attachIndices(indices_);
}

void SnowMesh::visit(Search& search, ivec2 corner, int side, bool parentMarked) {
  constexpr float kShadowReach = 0.15F;  // Marks this far out of sight still cast shadows into it.
  const SnowLod& lod = search.lod;
  const scene::SnowPage& page = *search.page;
  const vec2 first = search.grid.pointAt(page.place * scene::kLevelPageSide + corner);
  const float size = static_cast<float>(side) * search.grid.texel;
  const auto padded = [&](const Box& box) {
    return Box{box.min - kShadowReach, box.max + vec3(0, (scene::kDeepestShare + 1) * lod.depth, 0) + kShadowReach};
  };
  const Box box = padded({atHeight(first, page.bounds.min.y), atHeight(first + size, page.bounds.max.y)});
  const float distance = glm::distance(search.view.eye(), glm::clamp(search.view.eye(), box.min, box.max));
  if (distance > lod.farthest || !overlap(box, page.bounds) || !search.view.sees(box)) return;

  const float edge = lod.edge.x + lod.edge.y * distance;
  const bool marked = parentMarked && edge < kFlatEdge * lod.depth &&
                      lod.marks->anyIn(first, first + size, size / (8 * snow::kPageSide));
  float wanted = std::max(kShoulderDetail * edge, search.grid.texel);
  if (marked) wanted = std::min(wanted, wantedSpacing(edge, 0, true, GroundLod{.marks = lod.marks}.finestMarks()));
  if (side > 1 && size / SnowChunk::kCells > wanted) {
    for (int i = 0; i < 4; ++i) visit(search, corner + ivec2(i % 2, i / 2) * (side / 2), side / 2, marked);
    return;
  }
  const Key key{search.page, corner.x, corner.y, side, marked};
  auto found = kept_.find(key);
  if (found == kept_.end()) found = kept_.emplace(key, Kept{{page, search.grid, corner, side, marked}}).first;
  found->second.usedAt = selections_;
  const SnowChunk& chunk = found->second.chunk;
  if (chunk.indices.empty() || !search.view.sees(padded(chunk.bounds))) return;
  (marked ? search.marked : search.untouched).push_back(&chunk);
  if (marked) markedBounds_.add(padded(chunk.bounds));
}

void SnowMesh::select(const scene::LevelSnow& snow, const SnowLod& lod, const View& view) {
  constexpr std::uint64_t kKeptFor = 64;
  if (++selections_ % kKeptFor == 0)
    std::erase_if(kept_, [&](const auto& entry) { return entry.second.usedAt + kKeptFor < selections_; });
  if (std::exchange(revision_, snow.revision()) != snow.revision()) {
    std::erase_if(kept_, [&](const auto& entry) {
      const auto& page = std::get<0>(entry.first);
      const auto current = snow.pages().find({page->place.x, page->place.y});
      return current == snow.pages().end() || current->second != page;
    });
    chosen_.clear();
    indexCount_ = markedIndexCount_ = 0;
  }
  markedBounds_ = {};
  Search search{snow.grid(), lod, view};
  for (const auto& [place, page] : snow.pages()) {
    search.page = page;
    if (!page->bounds.empty()) visit(search, {0, 0}, scene::kLevelPageSide, lod.marks != nullptr);
  }
  const std::size_t marked = search.marked.size();
  search.marked.insert(search.marked.end(), search.untouched.begin(), search.untouched.end());
  if (search.marked == chosen_) return;
  chosen_ = std::move(search.marked);
  upload(marked);
}

void SnowMesh::upload(std::size_t marked) {
  std::vector<SnowVertex> vertices;
  std::vector<std::uint32_t> indices;
  markedIndexCount_ = 0;
  for (std::size_t i = 0; i < chosen_.size(); ++i) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), chosen_[i]->vertices.begin(), chosen_[i]->vertices.end());
    for (const std::uint32_t index : chosen_[i]->indices) indices.push_back(first + index);
    if (i < marked) markedIndexCount_ = indices.size();
  }
  indexCount_ = indices.size();
  vertices_.upload(vertices);
  indices_.upload(indices);
}

}  // namespace thaw::render
