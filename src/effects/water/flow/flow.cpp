// The part of Flow that keeps its pages, and adds and measures water. flow_step.cpp moves it.
#include "effects/water/flow/flow.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace thaw::water {
namespace {

std::uint64_t keyOfPlace(ivec2 place) {
  return (std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32U) | static_cast<std::uint32_t>(place.y);
}

void forEachPlaceIn(const Region& region, auto visit) {
  const ivec2 first = flowPageOf(flowCellAt(region.min));
  const ivec2 last = flowPageOf(flowCellAt(region.max));
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) visit(ivec2(x, z));
  }
}

/// Calls `visit` with the index of each of a page's cells that a region touches.
void forEachIndexIn(const FlowPage& page, const Region& region, auto visit) {
  const ivec2 first = glm::max(flowCellAt(region.min) - page.place * kFlowPageSide, 0);
  const ivec2 last = glm::min(flowCellAt(region.max) - page.place * kFlowPageSide, kFlowPageSide - 1);
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) visit(z * kFlowPageSide + x);
  }
}

vec2 sharedSize(const Region& a, const Region& b) { return glm::min(a.max, b.max) - glm::max(a.min, b.min); }

}  // namespace

void Flow::configure(const Settings& settings) {
  const bool soaksNow = settings.soak > 0 && settings_.soak == 0;
  settings_ = settings;
  for (const auto& page : pages_) {
    if (soaksNow) keepAwake(*page, 0);
  }
}

void Flow::reset(std::vector<Basin> basins) {
  close([](const FlowPage& /*page*/) { return true; });
  basins_ = std::move(basins);
  spills_.clear();
}

const FlowPage* Flow::find(ivec2 place) const {
  const auto found = index_.find(keyOfPlace(place));
  return found == index_.end() ? nullptr : found->second;
}

FlowPage* Flow::find(ivec2 place) {
  const auto found = index_.find(keyOfPlace(place));
  return found == index_.end() ? nullptr : found->second;
}

bool Flow::hasRoomFor(ivec2 place) const {
  const vec2 inField = sharedSize({vec2(place) * kFlowPageMetres, vec2(place + 1) * kFlowPageMetres}, settings_.field);
  return pages_.size() < kMostPages && inField.x > 0 && inField.y > 0;
}

FlowPage* Flow::open(ivec2 place) {
  if (FlowPage* page = find(place); page != nullptr || !hasRoomFor(place)) return page;
  FlowPage& page = *pages_.emplace_back(std::make_unique<FlowPage>());
  page.place = place;
  index_[keyOfPlace(place)] = &page;
  for (int i = 0; i < 9; ++i) {
    page.neighbours[i] = find(place + sideOfNeighbour(i));
    if (page.neighbours[i] != nullptr) page.neighbours[i]->neighbours[8 - i] = &page;
  }
  source_(place, page.ground);
  for (FlowShore& shore : page.ground.shores) {
    shore.level = basins_[shore.basin].level();
    for (int i = 0; i < kFlowPageCells; ++i) {
      if (shore.joinsAt[i] < shore.level) page.water->depth[i] = std::max(shore.level - page.ground.bed[i], 0.0F);
    }
    shore.held = shore.joinedDepth(page.water->depth);
  }
  page.changed = ++revision_;
  keepAwake(page, 0);
  return &page;
}

void Flow::close(const std::function<bool(const FlowPage&)>& isUnwanted) {
  std::erase_if(pages_, [&](const std::unique_ptr<FlowPage>& page) {
    if (!isUnwanted(*page)) return false;
    for (int i = 0; i < 9; ++i) {
      if (i != 4 && page->neighbours[i] != nullptr) page->neighbours[i]->neighbours[8 - i] = nullptr;
    }
    index_.erase(keyOfPlace(page->place));
    std::erase(stepped_, page.get());
    ++revision_;
    return true;
  });
}

void Flow::touch(FlowPage& page) {
  page.changed = ++revision_;
  page.edited = true;
  keepAwake(page, 0);
}

void Flow::forgetGround(const Region& region) {
  for (const auto& page : pages_) {
    const vec2 shared = sharedSize(page->region(), region);
    if (shared.x > 0 && shared.y > 0 && !std::exchange(page->stale, true)) stale_.push_back(page->place);
  }
}

void Flow::refreshGround() {
  constexpr int kPagesPerStep = 2;
  for (int left = kPagesPerStep; left > 0 && !stale_.empty(); --left, stale_.pop_front()) {
    FlowPage* page = find(stale_.front());
    if (page == nullptr || !std::exchange(page->stale, false)) continue;
    FlowGround ground;
    source_(page->place, ground);
    if (ground.bed == page->ground.bed) continue;
    page->ground.bed = ground.bed;
    touch(*page);
  }
}

void Flow::wake(const Region& region) {
  forEachPlaceIn(region, [&](ivec2 place) {
    if (FlowPage* page = open(place)) touch(*page);
  });
}

double Flow::pour(const Region& region, float depth) {
  double metres = 0;
  forEachPlaceIn(region, [&](ivec2 place) {
    FlowPage* page = open(place);
    if (page == nullptr) return;
    forEachIndexIn(*page, region, [&](int i) {
      const vec2 middle = page->pointOf(i);
      const vec2 covered = glm::max(sharedSize({middle - kFlowCell / 2, middle + kFlowCell / 2}, region), 0.0F);
      const float added = depth * covered.x * covered.y / kFlowCellArea;
      page->water->depth[i] += added;
      metres += added;
    });
    page->signalSpeed = std::max(page->signalSpeed, 2 * std::sqrt(kGravity * depth));
    touch(*page);
  });
  return metres * kFlowCellArea;
}

double Flow::add(vec2 at, float radius, double volume, vec2 velocity, float foam) {
  // A cell's share falls off towards the edge of the disc, which always holds the nearest cell's middle.
  const float reach = std::max(radius, 0.75F * kFlowCell);
  const Region disc{at - reach, at + reach};
  const auto forEachCell = [&](auto visit) {
    forEachPlaceIn(disc, [&](ivec2 place) {
      FlowPage* page = open(place);
      if (page == nullptr) return;
      forEachIndexIn(*page, disc, [&](int i) {
        const vec2 offset = (page->pointOf(i) - at) / reach;
        if (const float weight = 1 - glm::dot(offset, offset); weight > 0)
          visit(*page, i, volume > 0 ? weight : page->liquid(i));
      });
      touch(*page);
    });
  };
  if (volume == 0) return 0;
  double weights = 0;
  forEachCell([&](const FlowPage& /*page*/, int /*i*/, float weight) { weights += weight; });
  if (weights == 0) return 0;
  const auto each = static_cast<float>(std::max(volume / kFlowCellArea / weights, -1.0));
  forEachCell([&](FlowPage& page, int i, float weight) {
    FlowWater& water = *page.water;
    water.depth[i] += each * weight;
    if (!(each * weight > 0)) return;
    const float share = each * weight / water.depth[i];
    water.velocityX[i] = glm::mix(water.velocityX[i], velocity.x, share);
    water.velocityZ[i] = glm::mix(water.velocityZ[i], velocity.y, share);
    water.foam[i] = std::max(water.foam[i], foam);
  });
  return each * weights * kFlowCellArea;
}

void Flow::block(vec2 at, float radius) { blocks_.push_back({at, radius}); }

std::optional<FlowSample> Flow::sampleAt(vec2 point) const {
  if (pages_.empty()) return {};
  const ivec2 first = flowCellAt(point - kFlowCell / 2);
  const vec2 share = (point - middleOfFlowCell(first)) / kFlowCell;
  const FlowPage* home = find(flowPageOf(flowCellAt(point)));
  if (home == nullptr) return {};
  const auto pageOf = [&](ivec2 cell) {
    const ivec2 side = flowPageOf(cell) - home->place;
    return home->neighbours[4 + side.x + 3 * side.y];
  };
  const auto faceBefore = [&](ivec2 cell, FlowCells FlowWater::*velocity) {
    const FlowPage* page = pageOf(cell);
    return page != nullptr ? ((*page->water).*velocity)[indexInFlowPage(cell)] : 0;
  };
  FlowSample sum{0, 0, vec2(0), 0};
  float wet = 0;
  for (const ivec2 offset : {ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1)}) {
    const ivec2 cell = first + offset;
    const FlowPage* page = pageOf(cell);
    const int i = indexInFlowPage(cell);
    if (page == nullptr || page->water->depth[i] <= kFilmDepth) continue;
    const FlowWater& water = *page->water;
    const vec2 weights = glm::mix(1.0F - share, share, vec2(offset));
    const float weight = weights.x * weights.y;
    const vec2 before(faceBefore(cell - ivec2(1, 0), &FlowWater::velocityX),
                      faceBefore(cell - ivec2(0, 1), &FlowWater::velocityZ));
    wet += weight;
    sum.level += weight * (page->ground.bed[i] + water.depth[i]);
    sum.depth += weight * page->liquid(i);
    sum.velocity += weight * (before + vec2(water.velocityX[i], water.velocityZ[i])) / 2.0F;
    sum.foam += weight * water.foam[i];
  }
  if (wet <= 0) return {};
  return FlowSample{sum.level / wet, sum.depth, sum.velocity / wet, sum.foam / wet};
}

double Flow::volume() const {
  double metres = 0;
  for (const auto& page : pages_) {
    metres = std::accumulate(page->water->depth.begin(), page->water->depth.end(), metres);
    for (const FlowShore& shore : page->ground.shores) metres -= shore.held;
  }
  double volume = metres * kFlowCellArea;
  for (const Basin& basin : basins_) volume += basin.gained();
  return volume;
}

}  // namespace thaw::water
