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
/// Drifts that bend by more than this share of a cell keep the mesh from merging its cells.
constexpr float kDriftErrorOfEdge = 0.02F;

}  // namespace

struct SnowMesh::Search {
  const scene::SnowGrid& grid;
  const SnowLod& lod;
  const View& view;
  std::shared_ptr<const scene::SnowPage> page;
  std::vector<Kept*> marked;
  std::vector<Kept*> untouched;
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
  const std::optional<vec2> piles = parentMarked ? lod.pack->rangeIn({first, first + size}) : std::nullopt;
  const snow::Drifts::Relief drifts = lod.drifts->reliefIn({first, first + size});
  const float tallest =
      (scene::kDeepestShare + 1) * lod.depth + piles.value_or(vec2(0)).y + std::max(drifts.range.y, 0.0F);
  const auto padded = [&](const Box& box) {
    return Box{box.min - kShadowReach, box.max + vec3(0, tallest, 0) + kShadowReach};
  };
  const Box box = padded({atHeight(first, page.bounds.min.y), atHeight(first + size, page.bounds.max.y)});
  const float distance = glm::distance(search.view.eye(), glm::clamp(search.view.eye(), box.min, box.max));
  if (distance > lod.farthest || !overlap(box, page.bounds) || !search.view.sees(box)) return;

  const float edge = lod.edge.x + lod.edge.y * distance;
  const bool marked = piles || (parentMarked && edge < kFlatEdge * lod.depth &&
                                lod.marks->anyIn(first, first + size, size / (8 * snow::kPageSide)));
  float wanted = std::max(kShoulderDetail * edge, search.grid.texel);
  if (marked) wanted = std::min(wanted, wantedSpacing(edge, 0, true, GroundLod{.marks = lod.marks}.finestMarks()));
  if (side > 1 && size / SnowChunk::kCells > wanted) {
    for (int i = 0; i < 4; ++i) visit(search, corner + ivec2(i % 2, i / 2) * (side / 2), side / 2, marked);
    return;
  }
  const bool drifted = drifts.bend > kDriftErrorOfEdge * wanted;
  const int widest = drifted ? static_cast<int>(snow::Drifts::kCell / search.grid.texel) : side;
  const Key key{search.page, corner.x, corner.y, side, marked, widest};
  auto found = kept_.find(key);
  if (found == kept_.end()) found = kept_.emplace(key, Kept{{page, search.grid, corner, side, marked, widest}}).first;
  found->second.usedAt = selections_;
  const SnowChunk& chunk = found->second.chunk;
  if (chunk.indices.empty() || !search.view.sees(padded(chunk.bounds))) return;
  (marked ? search.marked : search.untouched).push_back(&found->second);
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
  }
  markedBounds_ = {};
  Search search{snow.grid(), lod, view};
  for (const auto& [place, page] : snow.pages()) {
    search.page = page;
    if (!page->bounds.empty()) visit(search, {0, 0}, scene::kLevelPageSide, lod.marks != nullptr);
  }
  markedRuns_ = search.marked.size();
  std::vector<Kept*> chosen = std::move(search.marked);
  chosen.insert(chosen.end(), search.untouched.begin(), search.untouched.end());
  upload(chosen);
  runs_.clear();
  for (const Kept* kept : chosen) runs_.push_back(kept->uploaded);
}

void SnowMesh::upload(const std::vector<Kept*>& chunks) {
  constexpr std::size_t kRoomToGrow = 3;
  std::vector<SnowVertex> vertices;
  std::vector<std::uint32_t> indices;
  const auto gather = [&] {
    for (Kept* kept : chunks) {
      if (kept->uploaded.count > 0) continue;
      const SnowChunk& chunk = kept->chunk;
      kept->uploaded = {indexCount_ + indices.size(), chunk.indices.size(), vertexCount_ + vertices.size()};
      vertices.insert(vertices.end(), chunk.vertices.begin(), chunk.vertices.end());
      indices.insert(indices.end(), chunk.indices.begin(), chunk.indices.end());
    }
  };
  gather();
  if ((vertexCount_ + vertices.size()) * sizeof(SnowVertex) > vertices_.bytes() ||
      (indexCount_ + indices.size()) * sizeof(std::uint32_t) > indices_.bytes()) {
    for (auto& [key, kept] : kept_) kept.uploaded = {};
    vertexCount_ = indexCount_ = 0;
    vertices.clear();
    indices.clear();
    gather();
    vertices_.upload(nullptr, kRoomToGrow * vertices.size() * sizeof(SnowVertex));
    indices_.upload(nullptr, kRoomToGrow * indices.size() * sizeof(std::uint32_t));
  }
  vertices_.fillUnread(vertexCount_, vertices);
  indices_.fillUnread(indexCount_, indices);
  vertexCount_ += vertices.size();
  indexCount_ += indices.size();
}

}  // namespace thaw::render
