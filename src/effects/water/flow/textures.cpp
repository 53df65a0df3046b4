#include "effects/water/flow/textures.hpp"

#include <algorithm>
#include <bit>
#include <glm/packing.hpp>
#include <utility>

#include "base/workers.hpp"
#include "effects/water/flow/flow.hpp"

namespace thaw::water {
namespace {

constexpr int kFlowSlotsAcross = 64;
/// These hold every page that a flow may have, and a hundred places beside them, in 17 MiB.
constexpr int kMostSlotRows = 20;
static_assert(Flow::kMostPages < std::size_t{kFlowSlotsAcross} * kMostSlotRows);

ivec2 slotAt(int index) { return {index % kFlowSlotsAcross, index / kFlowSlotsAcross}; }

ivec2 sideAt(int neighbour) { return {neighbour % 3 - 1, neighbour / 3 - 1}; }

gl::Texture filledTexture(const char* label, ivec2 size, gl::Format format, std::uint32_t texel) {
  gl::Texture texture(label, size, format);
  texture.fill(glm::unpackUnorm4x8(texel));
  return texture;
}

}  // namespace

FlowTextures::FlowTextures() : table_(filledTexture("flow pages", ivec2(kFlowTableSide), gl::Format::Rgba8, 0)) {
  fitAtlas();
}

void FlowTextures::update(const Flow& flow) {
  if (std::exchange(revision_, flow.revision()) == flow.revision()) return;
  std::vector<ivec2> beside;
  for (const auto& page : flow.pages()) {
    PagesAround pages;
    std::ranges::copy(page->neighbours, pages.begin());
    want(page->place, pages);
    for (int i = 0; i < 9; ++i) {
      if (pages[i] == nullptr && reachesBeyond(*page, sideAt(i))) beside.push_back(page->place + sideAt(i));
    }
  }
  for (const ivec2 place : beside) {
    PagesAround pages;
    for (int i = 0; i < 9; ++i) pages[i] = flow.find(place + sideAt(i));
    want(place, pages);
  }
  freeUnwanted();

  const bool blank = fitAtlas();
  std::vector<Slot*> stale;
  for (auto& [place, slot] : slots_) {
    std::uint64_t changed = 0;
    for (const FlowPage* page : slot.pages) changed += page != nullptr ? page->changed : 0;
    if (std::exchange(slot.written, changed) != changed || blank) stale.push_back(&slot);
  }
  std::ranges::sort(stale, {}, &Slot::index);
  for (auto first = stale.begin(); first != stale.end();) {
    auto last = std::adjacent_find(first, stale.end(), [](const Slot* slot, const Slot* next) {
      return slotAt(next->index) != slotAt(slot->index) + ivec2(1, 0);
    });
    last += last != stale.end() ? 1 : 0;
    upload({first, last});
    first = last;
  }
  listBlocks();
}

void FlowTextures::want(ivec2 place, const PagesAround& pages) {
  auto found = slots_.find({place.x, place.y});
  if (found == slots_.end()) {
    if (freeIndices_.empty() && nextIndex_ == kFlowSlotsAcross * kMostSlotRows) return;
    if (freeIndices_.empty()) freeIndices_.push_back(nextIndex_++);
    found = slots_.try_emplace({place.x, place.y}).first;
    found->second.index = freeIndices_.back();
    freeIndices_.pop_back();
    setEntry(found->first, found->second.index);
  }
  found->second.seen = revision_;
  found->second.pages = pages;
}

void FlowTextures::freeUnwanted() {
  std::erase_if(slots_, [&](const auto& entry) {
    if (entry.second.seen == revision_) return false;
    freeIndices_.push_back(entry.second.index);
    setEntry(entry.first, 0);
    return true;
  });
}

void FlowTextures::setEntry(Place place, int index) {
  const ivec2 slot = slotAt(index);
  const std::array<std::uint8_t, 4> entry{static_cast<std::uint8_t>(slot.x), static_cast<std::uint8_t>(slot.y)};
  table_.upload({ivec2(place.first, place.second) & (kFlowTableSide - 1), {1, 1}}, entry.data());
}

bool FlowTextures::fitAtlas() {
  const auto rows = static_cast<int>(std::bit_ceil(static_cast<unsigned>(slotAt(nextIndex_ - 1).y + 1)));
  const ivec2 size = ivec2(nextIndex_ > 1 ? kFlowSlotsAcross : 1, std::min(rows, kMostSlotRows)) * kFlowSlotSide;
  if (size == water_.size()) return false;
  levels_ = filledTexture("flow levels", size, gl::Format::R32F, 0);
  levels_.setFilter(gl::Filter::Point);
  motion_ = filledTexture("flow motion", size, gl::Format::Rgba8, SlotTexels::kStill);
  water_ = filledTexture("flow water", size, gl::Format::Rgba8, SlotTexels::kDry);
  return true;
}

void FlowTextures::upload(std::span<Slot* const> run) {
  constexpr std::size_t kFewestShared = 6;
  const gl::Rect rect{slotAt(run.front()->index) * kFlowSlotSide, ivec2(run.size(), 1) * kFlowSlotSide};
  const std::size_t texels = std::max(run.size() * kFlowSlotSide * kFlowSlotSide, stagedLevels_.size());
  stagedLevels_.resize(texels);
  stagedMotion_.resize(texels);
  stagedWater_.resize(texels);
  onWorkers(run.size(), kFewestShared, [&](std::size_t i) {
    const std::size_t first = i * kFlowSlotSide;
    run[i]->summary = writePageSurface(
        run[i]->pages, {&stagedLevels_[first], &stagedMotion_[first], &stagedWater_[first], rect.size.x});
  });
  levels_.upload(rect, stagedLevels_.data());
  motion_.upload(rect, stagedMotion_.data());
  water_.upload(rect, stagedWater_.data());
  uploads_ += run.size();
}

void FlowTextures::listBlocks() {
  blocks_.clear();
  for (const auto& [place, slot] : slots_) {
    const FlowPage* page = slot.pages[4];
    const bool ashore = page != nullptr && !page->ground.shores.empty();
    const int basin = ashore ? static_cast<int>(page->ground.shores.front().basin) : -1;
    for (int i = 0; i < static_cast<int>(slot.summary.size()); ++i) {
      const BlockSummary& block = slot.summary[i];
      if (!block.own && !block.moves) continue;
      const ivec2 cell = ivec2(i % kFlowBlocksAcross, i / kFlowBlocksAcross) * kFlowBlockSide;
      const vec2 first = middleOfFlowCell(ivec2(place.first, place.second) * kFlowPageSide + cell);
      const Box bounds{atHeight(first, block.levels.x), atHeight(first + kFlowBlockSide * kFlowCell, block.levels.y)};
      blocks_.push_back({bounds, slotAt(slot.index) * kFlowSlotSide + cell + 1, block.own, block.moves, basin});
    }
  }
}

}  // namespace thaw::water
