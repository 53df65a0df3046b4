#include "render/level/level_map.hpp"

#include <algorithm>

namespace thaw::render {

using scene::kLevelPageStride;

ivec2 LevelMap::cornerOf(std::size_t slot) const {
  const int across = tops_.size().x / kLevelPageStride;
  return ivec2(slot % across, slot / across) * kLevelPageStride;
}

void LevelMap::makeAtlas(std::size_t pages) {
  const auto across = static_cast<int>(std::ceil(std::sqrt(static_cast<float>(pages + 1))));
  tops_ = {"level tops", ivec2(across * kLevelPageStride), gl::Format::R32F};
  shares_ = {"level snow", tops_.size(), gl::Format::Rgba8};
  slots_.assign(across * across, nullptr);
  upload({.texels = std::vector<scene::SnowTexel>(kLevelPageStride * kLevelPageStride)}, 0);
}

void LevelMap::upload(const scene::SnowPage& page, std::size_t slot) {
  std::vector<float> tops(page.texels.size());
  std::vector<std::array<std::uint8_t, 4>> shares(page.texels.size());
  for (std::size_t i = 0; i < tops.size(); ++i) {
    tops[i] = page.texels[i].top;
    shares[i] = {page.texels[i].snow, page.texels[i].shelter};
  }
  const gl::Rect rect{cornerOf(slot), ivec2(kLevelPageStride)};
  tops_.upload(rect, tops.data());
  shares_.upload(rect, shares.data());
}

gl::Inputs LevelMap::update(const scene::LevelSnow& snow) {
  if (std::exchange(revision_, snow.revision()) != snow.revision()) {
    const scene::LevelSnow::Pages& pages = snow.pages();
    if (slots_.size() <= pages.size()) makeAtlas(pages.size());
    for (auto& page : slots_) {
      const auto current = page ? pages.find({page->place.x, page->place.y}) : pages.end();
      if (current == pages.end() || current->second != page) page = nullptr;
    }
    // The table has a blank border, to which all that lies outside it is clamped.
    ivec2 first = pages.empty() ? ivec2(0) : pages.begin()->second->place;
    ivec2 last = first;
    for (const auto& [place, page] : pages) {
      first = glm::min(first, page->place - 1);
      last = glm::max(last, page->place + 1);
    }
    const ivec2 size = last - first + 1;
    std::vector<vec2> table(size.x * size.y, vec2(0));
    for (const auto& [place, page] : pages) {
      auto slot = std::ranges::find(slots_, page);
      if (slot == slots_.end()) {
        slot = std::find(slots_.begin() + 1, slots_.end(), nullptr);
        *slot = page;
        upload(*page, slot - slots_.begin());
      }
      table[(page->place.y - first.y) * size.x + page->place.x - first.x] = cornerOf(slot - slots_.begin());
    }
    gl::fit(table_, "level pages", size, gl::Format::Rg32F);
    table_.upload(table.data());
    const float texel = pages.empty() ? 1 : snow.grid().texel;
    block_.uploadBlock(std::array{vec4(first, last), vec4(1 / texel, 1 / static_cast<float>(tops_.size().x), 0, 0)});
  }
  return {{"uLevelPages", table_}, {"uLevelTops", tops_}, {"uLevelShares", shares_}, {"LevelGrid", block_}};
}

}  // namespace thaw::render
