#include "render/terrain/height_map.hpp"

#include <algorithm>

#include "base/parallel.hpp"

namespace thaw::render {
namespace {

using scene::TerrainNode;
static_assert(sizeof(TerrainNode) == sizeof(vec4));

/// The atlas of a land with more nodes than this has 16 bits a channel, and not 32.
constexpr int kMostFloatNodes = 1500 * 1500;
constexpr float kMostSteps = 65535;
/// common/terrain.glsl unpacks a page's cells along X and Z from one number, with this base.
constexpr int kCellsBase = 1024;
static_assert(scene::TerrainPages::kMostCells < kCellsBase);

/// The snow's relief fades out between these distances from the eye. From afar it would hide a heightmap's own shape.
constexpr vec2 kLandscapeDetail{400, 600};
constexpr vec2 kHeightmapDetail{50, 170};

/// Where the pages that have their own nodes go in the atlas.
struct Packing {
  std::vector<std::pair<int, gl::Rect>> rects;  ///< With the index of each page.
  ivec2 size;
};

/// Packs them in shelves below the land, tallest first.
Packing pack(const scene::TerrainPages& pages, ivec2 landSize) {
  Packing packing{{}, landSize};
  for (int index = 0; index < pages.count(); ++index) {
    if (const auto* page = pages.find(index)) {
      packing.rects.push_back({index, {{}, page->cells + 1}});
      // A narrow land would make the atlas too tall.
      packing.size.x = std::max(packing.size.x, scene::TerrainPages::kMostCells + 1);
    }
  }
  std::ranges::stable_sort(packing.rects, std::greater(), [](const auto& entry) { return entry.second.size.y; });
  ivec2 next(0, landSize.y);
  for (auto& [index, rect] : packing.rects) {
    if (next.x + rect.size.x > packing.size.x) next = {0, packing.size.y};
    rect.origin = next;
    next.x += rect.size.x;
    packing.size.y = std::max(packing.size.y, rect.origin.y + rect.size.y);
  }
  return packing;
}

/// Writes nodes as 16-bit texels.
void quantise(std::span<const TerrainNode> nodes, vec4 atZero, vec4 atUnit, std::uint16_t* texels) {
  const vec4 scale = kMostSteps / atUnit;
  for (const TerrainNode& node : nodes) {
    const std::array values{node.height, node.slope.x, node.slope.y, node.surface};
    for (int i = 0; i < 4; ++i)
      *texels++ = static_cast<std::uint16_t>(std::clamp((values[i] - atZero[i]) * scale[i] + 0.5F, 0.0F, kMostSteps));
  }
}

}  // namespace

void HeightMap::upload(gl::Rect rect, std::span<const TerrainNode> nodes) {
  if (atlas_.format() == gl::Format::Rgba32F) return atlas_.upload(rect, nodes.data());
  std::vector<std::uint16_t> texels(4 * nodes.size());
  quantise(nodes, nodeAtZero_, nodeAtUnit_, texels.data());
  atlas_.upload(rect, texels.data());
}

void HeightMap::fitAtlas(const scene::Terrain& terrain, ivec2 size) {
  const scene::Land& land = terrain.land();
  const ivec2 count = land.count();
  const bool floats = count.x * count.y <= kMostFloatNodes;
  const scene::Extremes range = terrain.extremes(vec2(-terrain.reach()), vec2(terrain.reach()));
  const bool kept = land_.lock() == terrain.sharedLand() &&
                    (floats || (range.lowest >= nodeAtZero_.x && range.highest <= nodeAtZero_.x + nodeAtUnit_.x));
  if (kept && glm::all(glm::lessThanEqual(size, atlas_.size()))) return;
  const gl::Format format = floats ? gl::Format::Rgba32F : gl::Format::Rgba16;
  if (kept) {
    constexpr int kSpareRows = 256;  // Water that is being edited then seldom outgrows the atlas again.
    gl::Texture larger("terrain", size + ivec2(0, kSpareRows), format);
    larger.copyFrom(atlas_, {{0, 0}, count}, {0, 0});
    atlas_ = std::move(larger);
    return;
  }

  gl::fit(atlas_, "terrain", size, format, gl::Filter::Linear);
  land_ = terrain.sharedLand();
  // In 16 bits, heights have room for ponds to be dug, slopes run to 16, and 0 and 1 fall exactly on a step.
  constexpr float kSpareMetres = 8;
  nodeAtZero_ = floats ? vec4(0) : vec4(range.lowest - kSpareMetres, -16, -16, -2);
  nodeAtUnit_ =
      floats ? vec4(1) : vec4(range.highest - range.lowest + 2 * kSpareMetres, kMostSteps / vec3(2048, 2048, 16384));
  // The land goes up in bands, so that it is never all in memory twice.
  constexpr int kBandRows = 64;
  std::vector<TerrainNode> nodes(floats ? kBandRows * count.x : 0);
  std::vector<std::uint16_t> texels(floats ? 0 : 4 * kBandRows * count.x);
  for (int first = 0; first < count.y; first += kBandRows) {
    const gl::Rect band{{0, first}, {count.x, std::min(kBandRows, count.y - first)}};
    inParallel(band.size.y, [&](std::size_t row) {
      const std::vector<TerrainNode> made = land.nodesOfRow(first + static_cast<int>(row));
      if (floats) std::ranges::copy(made, &nodes[row * count.x]);
      if (!floats) quantise(made, nodeAtZero_, nodeAtUnit_, &texels[4 * row * count.x]);
    });
    atlas_.upload(band, floats ? static_cast<const void*>(nodes.data()) : texels.data());
  }
}

void HeightMap::update(const scene::Terrain& terrain) {
  const scene::Land& land = terrain.land();
  const scene::TerrainPages& pages = terrain.pages();
  const Packing packing = pack(pages, land.count());
  fitAtlas(terrain, packing.size);

  const auto entryOf = [&](int index, ivec2 origin, ivec2 cells) {
    return vec4(vec2(origin) + 0.5F, cells.y * kCellsBase + cells.x, pages.levelOf(index));
  };
  std::vector<vec4> table;
  table.reserve(pages.count());
  for (int index = 0; index < pages.count(); ++index) {
    const ivec2 page(index % land.pageCount().x, index / land.pageCount().x);
    table.push_back(entryOf(index, page * land.pageCells(), ivec2(land.pageCells())));
  }
  for (const auto& [index, rect] : packing.rects) {
    upload(rect, pages.find(index)->nodes);
    table[index] = entryOf(index, rect.origin, rect.size - 1);
  }
  gl::fit(table_, "terrain pages", land.pageCount(), gl::Format::Rgba32F);
  table_.upload(table.data());
  updateSnow(terrain);
}

void HeightMap::updateSnow(const scene::Terrain& terrain) {
  const scene::GridLayout& layout = terrain.land().layout();
  const auto pageCells = static_cast<float>(terrain.land().pageCells());
  grid_.uploadBlock(std::array{nodeAtZero_, nodeAtUnit_, vec4(layout.half, 1.0F / (pageCells * layout.spacing())),
                               vec4(layout.cellsPerDoubling() / pageCells, vec2(layout.cells()) / (2 * pageCells)),
                               vec4(1.0F / vec2(atlas_.size()), 1 / layout.doubling, terrain.snowOnTop()),
                               vec4(terrain.isHeightmap() ? kHeightmapDetail : kLandscapeDetail, 0, 0)});
}

}  // namespace thaw::render
