#include "effects/water/source_map.hpp"

#include <algorithm>

#include "effects/water/constants.hpp"

namespace thaw::water {
namespace {

constexpr std::size_t kLongestList = 1U << 20U;
constexpr int kEnd = -1;   // Ends a tile's chain of links.
constexpr int kIdle = -2;  // The head of a tile that is clear already.

}  // namespace

SourceMap::SourceMap(gl::Device& device, int resolution)
    : device_(device),
      tilesAcross_(resolution / kSourceTileSide),
      map_("water sources", ivec2(resolution), gl::Format::Rg32F, gl::Filter::Point),
      heads_(static_cast<std::size_t>(tilesAcross_) * tilesAcross_, kIdle) {
  map_.fill(vec4(0));
}

void SourceMap::link(const Source& source, const Grid& grid) {
  const vec2 across(source.forward.y, -source.forward.x);
  const auto squared = [](vec2 axis) { return axis * axis; };
  const vec2 reach =
      kBellReach * glm::sqrt(squared(across * source.halfSize.x) + squared(source.forward * source.halfSize.y));
  const auto tiles = static_cast<float>(tilesAcross_);
  const vec2 from = (glm::min(source.from, source.to) - reach - grid.origin) * (tiles / grid.side);
  const vec2 to = (glm::max(source.from, source.to) + reach - grid.origin) * (tiles / grid.side);
  if (!(from.x < tiles && from.y < tiles && to.x >= 0 && to.y >= 0) || list_.size() > kLongestList) return;
  const ivec2 low(glm::max(from, 0.0F));
  const ivec2 high(glm::min(to, tiles - 1));

  const glm::mat2 ovalFromWorld =
      glm::transpose(glm::mat2(across / source.halfSize.x, source.forward / source.halfSize.y));
  const vec2 path = ovalFromWorld * (source.to - source.from);
  const float length = glm::length(path);
  const vec2 along = length > 1e-6F ? path / length : vec2(1, 0);
  const auto record = static_cast<float>(list_.size());
  list_.emplace_back(along * ovalFromWorld, vec2(-along.y, along.x) * ovalFromWorld);
  list_.emplace_back((source.from + source.to) / 2.0F, length, source.crater ? -1 : source.rings);
  auto entry = static_cast<int>(list_.size());
  for (int y = low.y; y <= high.y; ++y) {
    for (int x = low.x; x <= high.x; ++x) {
      const int tile = y * tilesAcross_ + x;
      const int next = std::exchange(heads_[tile], entry++);
      if (next == kIdle) active_.push_back(tile);
      list_.emplace_back(record, std::max(next, kEnd), source.height, source.foam);
    }
  }
}

void SourceMap::write(const std::vector<Source>& sources, const Grid& grid, const gl::Buffer& area) {
  // A tile that was written last time is written again, if only to clear it.
  std::erase_if(active_, [&](int tile) {
    heads_[tile] = heads_[tile] == kEnd ? kIdle : kEnd;
    return heads_[tile] == kIdle;
  });
  list_.clear();
  for (const Source& source : sources) link(source, grid);
  if (active_.empty()) return;

  const int firstTile = static_cast<int>(list_.size());
  for (const int tile : active_) list_.emplace_back(tile % tilesAcross_, tile / tilesAcross_, heads_[tile], 0);
  gl::Pass(device_, "water sources")
      .read("WaterArea", area)
      .read("uList", listTexture_.upload(list_))
      .write("uSources", map_)
      .use({"effects/water/sources.comp"})
      .set("uFirstTile", firstTile)
      .dispatch(static_cast<int>(active_.size()));
}

}  // namespace thaw::water
