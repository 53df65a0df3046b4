#include "water/sources.hpp"

#include <algorithm>

namespace thaw::water {
namespace {

constexpr int kTile = 8;         // As in water/sources.comp.
constexpr int kListWidth = 256;  // The same.
constexpr std::size_t kLongestList = 1U << 20U;
constexpr float kReach = 1.6F;  // In half-sizes: where a bell is lost in rounding.
constexpr int kEnd = -1;
constexpr int kIdle = -2;

}  // namespace

SourceMap::SourceMap(gl::Device& device, const Grid& grid)
    : device_(device),
      grid_(grid),
      tilesAcross_(grid.resolution / kTile),
      map_("water sources", ivec2(grid.resolution), gl::Format::Rg32F, gl::Filter::Point),
      heads_(static_cast<std::size_t>(tilesAcross_) * tilesAcross_, kIdle) {
  map_.fill(vec4(0));
}

void SourceMap::link(const Source& source) {
  const glm::mat2 worldFromOval(vec2(source.forward.y, -source.forward.x) * source.halfSize.x,
                                source.forward * source.halfSize.y);
  const vec2 reach = kReach * glm::sqrt(worldFromOval[0] * worldFromOval[0] + worldFromOval[1] * worldFromOval[1]);
  const auto tileOf = [&](vec2 point) { return glm::floor((point - grid_.origin) / (kTile * grid_.texel())); };
  const vec2 low = glm::max(tileOf(glm::min(source.from, source.to) - reach), 0.0F);
  const vec2 high = glm::min(tileOf(glm::max(source.from, source.to) + reach), static_cast<float>(tilesAcross_ - 1));
  if (!(low.x <= high.x && low.y <= high.y) || list_.size() > kLongestList) return;

  const glm::mat2 ovalFromWorld = glm::inverse(worldFromOval);
  const vec2 path = ovalFromWorld * (source.to - source.from);
  const float length = glm::length(path);
  const vec2 along = length > 1e-6F ? path / length : vec2(1, 0);
  const auto record = static_cast<float>(list_.size());
  list_.emplace_back(along * ovalFromWorld, vec2(-along.y, along.x) * ovalFromWorld);
  list_.emplace_back((source.from + source.to) / 2.0F, length, source.crater);
  for (int y = static_cast<int>(low.y); y <= static_cast<int>(high.y); ++y) {
    for (int x = static_cast<int>(low.x); x <= static_cast<int>(high.x); ++x) {
      const int tile = y * tilesAcross_ + x;
      if (heads_[tile] == kIdle) active_.push_back(tile);
      const int next = std::max(std::exchange(heads_[tile], static_cast<int>(list_.size())), kEnd);
      list_.emplace_back(record, next, source.height, source.foam);
    }
  }
}

void SourceMap::write(const std::vector<Source>& sources) {
  // A tile that was written last time is written again, if only to clear it.
  std::erase_if(active_, [&](int tile) {
    heads_[tile] = heads_[tile] == kEnd ? kIdle : kEnd;
    return heads_[tile] == kIdle;
  });
  list_.clear();
  for (const Source& source : sources) link(source);
  if (active_.empty()) return;

  const int firstTile = static_cast<int>(list_.size());
  for (const int tile : active_) list_.emplace_back(tile % tilesAcross_, tile / tilesAcross_, heads_[tile], 0);
  const ivec2 size(kListWidth, static_cast<int>(list_.size()) / kListWidth + 1);
  list_.resize(static_cast<std::size_t>(size.x) * size.y);
  if (listTexture_.size().y < size.y) {
    listTexture_ = gl::Texture("water source list", size * ivec2(1, 2), gl::Format::Rgba32F, gl::Filter::Point);
  }
  listTexture_.upload({{0, 0}, size}, list_.data());
  gl::Pass(device_, "water sources")
      .use({"water/sources.comp"})
      .set("uList", listTexture_)
      .set("uFirstTile", firstTile)
      .set("uSources", map_)
      .dispatch(static_cast<int>(active_.size()));
}

}  // namespace thaw::water
