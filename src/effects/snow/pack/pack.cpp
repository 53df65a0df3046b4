// The part of Pack that keeps its pages. pack_step.cpp slumps them, and pack_tools.cpp has what moves snow about.
#include "effects/snow/pack/pack.hpp"

#include <algorithm>
#include <bit>
#include <set>
#include <utility>

#include "base/workers.hpp"

namespace thaw::snow {
namespace {

constexpr int kLastCell = kPackPageSide - 1;
/// Snow within this many cells of a page's edge changes the slopes that are drawn in the next page.
constexpr int kCloseCells = 2;

std::uint64_t hashKeyOf(ivec2 place) {
  return (std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32U) | static_cast<std::uint32_t>(place.y);
}

ivec2 offsetOfNeighbour(int index) { return {index % 3 - 1, index / 3 - 1}; }

ivec2 pageOfCell(ivec2 cell) {
  constexpr int kShift = std::countr_zero(unsigned{kPackPageSide});
  return {cell.x >> kShift, cell.y >> kShift};
}

ivec2 pageAtPoint(vec2 point) {
  constexpr float kFarthest = 1e6F;
  return {glm::floor(glm::clamp(point, -kFarthest, kFarthest) / kPackPageMetres)};
}

ivec2 cellOfNumber(int number) { return {number % kPackPageSide, number / kPackPageSide}; }

void appendQuanta(const PageArray& metres, PageLifts& quanta) {
  for (int cell = 0; cell < kPackPageCells; ++cell)
    quanta.push_back(static_cast<std::int32_t>(metres[cellOfNumber(cell)] / kPackQuantum));
}

PageArray metresOf(std::span<const std::int32_t> quanta) {
  PageArray metres;
  for (int cell = 0; cell < kPackPageCells; ++cell)
    metres[cellOfNumber(cell)] = static_cast<float>(quanta[cell]) * kPackQuantum;
  return metres;
}

/// Whether any of the cells close to the neighbour on one side has a lift.
bool isLiftedTowards(const PageArray& lift, ivec2 side) {
  const auto first = [](int along) { return along > 0 ? kPackPageSide - kCloseCells : 0; };
  const auto end = [](int along) { return along < 0 ? kCloseCells : kPackPageSide; };
  for (int z = first(side.y); z < end(side.y); ++z) {
    for (int x = first(side.x); x < end(side.x); ++x) {
      if (lift[{x, z}] != 0) return true;
    }
  }
  return false;
}

}  // namespace

Pack::GroundSource levelGround(float depth) {
  return [depth](vec2 /*corner*/, PageGround& ground) {
    forEachCellWithHalo([&](ivec2 cell) {
      ground.depth[cell] = depth;
      ground.open[cell] = 1;
    });
  };
}

Pack::Pack(GroundSource source) : source_(std::move(source)) {}

Pack::~Pack() = default;

void Pack::forEach(std::size_t count, const std::function<void(std::size_t)>& work) const {
  constexpr std::size_t kFewestShared = 24;
  onWorkers(count, kFewestShared, work);
}

Pack::Page* Pack::find(ivec2 place) const {
  const auto found = index_.find(hashKeyOf(place));
  return found == index_.end() ? nullptr : found->second;
}

Pack::Page* Pack::open(ivec2 place) {
  if (Page* page = find(place); page != nullptr || pages_.size() >= kMostPages) return page;
  Page& page = pages_.emplace_back(Page{.place = place, .index = pages_.size(), .changed = ++revision_});
  index_[hashKeyOf(place)] = &page;
  for (int i = 0; i < 9; ++i) {
    page.neighbours[i] = find(place + offsetOfNeighbour(i));
    if (page.neighbours[i] != nullptr) page.neighbours[i]->neighbours[8 - i] = &page;
  }
  bounds_ = {glm::min(bounds_.min, vec2(place) * kPackPageMetres),
             glm::max(bounds_.max, vec2(place + 1) * kPackPageMetres)};
  return &page;
}

bool Pack::needsGround(const Page& page) const {
  constexpr std::uint64_t kLeastAge = 30;
  constexpr std::uint64_t kMostAge = 150;
  if (!page.ground) return true;
  const std::uint64_t age = steps_ - page.sampledAt;
  return page.sampledAt < groundAgedAt_ && age >= (caughtUpAt_ == steps_ ? kMostAge : kLeastAge);
}

void Pack::sampleGround(Page& page) {
  if (!needsGround(page)) return;
  if (page.ground) {
    caughtUpAt_ = steps_;
  } else {
    ++grounds_;
  }
  page.sampledAt = steps_;
  page.ground = std::make_unique<PageGround>();
  const vec2 corner = vec2(page.place) * kPackPageMetres;
  source_(corner, *page.ground);
  if (!hasPits_) return;
  forEachCellWithHalo([&](ivec2 cell) {
    page.ground->depth[cell] = std::max(page.ground->depth[cell], -pitFloorAt(corner + vec2(cell) * kPackCell));
  });
}

void Pack::forgetGround() {
  for (auto page = pages_.begin(); grounds_ > 0; ++page) {
    if (std::exchange(page->ground, nullptr)) --grounds_;
  }
}

void Pack::setRepose(Repose repose) {
  const bool gentler = repose.loose < repose_.loose || repose.settled < repose_.settled;
  repose_ = repose;
  for (Page& page : pages_) {
    if (gentler && page.range != vec2(0)) wake(page);
  }
}

Pack::Cell Pack::cellAt(ivec2 cell) {
  const ivec2 place = pageOfCell(cell);
  if (lastOpened_ == nullptr || lastOpened_->place != place) lastOpened_ = open(place);
  if (lastOpened_ != nullptr && needsGround(*lastOpened_)) sampleGround(*lastOpened_);
  return {lastOpened_, cell - place * kPackPageSide};
}

void Pack::add(Cell cell, float metres) {
  if (metres == 0) return;
  cell.page->lift[cell.at] += metres;
  noteEdit(*cell.page, {cell.at, cell.at});
}

void Pack::noteEdit(Page& page, const CellBox& cells) {
  if (page.edits.empty()) edited_.push_back(&page);
  page.edits.add(cells);
}

void Pack::wake(Page& page, const CellBox& cells) {
  page.restless.add(cells);
  if (!std::exchange(page.awake, true)) awake_.push_back(&page);
}

void Pack::finishEdits() {
  if (edited_.empty()) return;
  ++revision_;
  forEach(edited_.size(), [&](std::size_t i) { measure(*edited_[i]); });
  prefetch(edited_, &Page::restless);
  for (Page* page : edited_) tellNeighbours(*page);
  edited_.clear();
}

void Pack::measure(Page& page) {
  PageArray& lift = page.lift;
  if (page.receives[0]) {
    const PageLine& given = page.neighbours[3]->slide.out[0];
    for (int z = 0; z < kPackPageSide; ++z) lift[{0, z}] += given[z];
  }
  if (page.receives[1]) {
    const PageLine given = page.neighbours[1]->slide.out[1];
    for (int x = 0; x < kPackPageSide; ++x) lift[{x, 0}] += given[x];
  }
  page.range = rangeOfLift(lift);
  std::copy_n(&lift[{0, 0}], kPackPageSide, page.edges[0].begin());
  std::copy_n(&lift[{0, kLastCell}], kPackPageSide, page.edges[3].begin());
  for (int z = page.edits.first.y; z <= page.edits.last.y; ++z) {
    page.edges[1][z] = lift[{0, z}];
    page.edges[2][z] = lift[{kLastCell, z}];
  }
}

void Pack::tellNeighbours(Page& page) {
  const CellBox edits = std::exchange(page.edits, {});
  page.receives = {};
  page.saved.reset();
  const auto firstSide = [](int first) { return first < kCloseCells ? -1 : 0; };
  const auto lastSide = [](int last) { return last > kLastCell - kCloseCells ? 1 : 0; };
  for (int z = firstSide(edits.first.y); z <= lastSide(edits.last.y); ++z) {
    for (int x = firstSide(edits.first.x); x <= lastSide(edits.last.x); ++x) {
      Page* beside = page.neighbours[4 + x + 3 * z];
      if (beside == nullptr && isLiftedTowards(page.lift, {x, z})) beside = open(page.place + ivec2(x, z));
      if (beside != nullptr) beside->changed = revision_;
    }
  }
  const CellBox restless = edits.grown();
  wake(page, restless);
  // The faces before a page's first cells belong to its neighbours.
  if (edits.first.x == 0 && page.neighbours[3] != nullptr)
    wake(*page.neighbours[3], {{kLastCell, restless.first.y}, {kLastCell, restless.last.y}});
  if (edits.first.y == 0 && page.neighbours[1] != nullptr)
    wake(*page.neighbours[1], {{restless.first.x, kLastCell}, {restless.last.x, kLastCell}});
}

float Pack::blendAt(vec2 point, auto valueOf) const {
  if (!(point.x > bounds_.min.x && point.y > bounds_.min.y && point.x < bounds_.max.x && point.y < bounds_.max.y))
    return 0;
  const vec2 inCells = point / kPackCell;
  const ivec2 first(glm::floor(inCells));
  const Page* page = find(pageOfCell(first));
  if (page == nullptr) return 0;
  const auto at = [&](ivec2 offset) {
    const ivec2 cell = first - page->place * kPackPageSide + offset;
    const ivec2 side = cell / kPackPageSide;
    const Page* holder = page->neighbours[4 + side.x + 3 * side.y];
    return holder != nullptr ? valueOf(*holder, cell - side * kPackPageSide) : 0;
  };
  const vec2 share = inCells - vec2(first);
  return glm::mix(glm::mix(at({0, 0}), at({1, 0}), share.x), glm::mix(at({0, 1}), at({1, 1}), share.x), share.y);
}

float Pack::liftAt(vec2 point) const {
  return blendAt(point, [](const Page& page, ivec2 cell) { return page.lift[cell]; });
}

float Pack::pitFloorAt(vec2 point) const {
  if (!hasPits_) return 0;
  return blendAt(point, [](const Page& page, ivec2 cell) { return page.pitFloor ? (*page.pitFloor)[cell] : 0; });
}

std::optional<vec2> Pack::rangeIn(const Region& region) const {
  const vec2 min = glm::max(region.min - kPackCell, bounds_.min);
  const vec2 max = glm::min(region.max + kPackCell, bounds_.max);
  if (min.x > max.x || min.y > max.y) return {};
  const ivec2 first = pageAtPoint(min);
  const ivec2 last = pageAtPoint(max);
  vec2 range(0);
  const auto include = [&](const Page& page) {
    range = {std::min(range.x, page.range.x), std::max(range.y, page.range.y)};
  };
  if (std::int64_t{last.x - first.x + 1} * (last.y - first.y + 1) > std::ssize(pages_) / 4) {
    for (const Page& page : pages_) {
      if (page.place == glm::clamp(page.place, first, last)) include(page);
    }
  } else {
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        if (const Page* page = find({x, z})) include(*page);
      }
    }
  }
  return range == vec2(0) ? std::nullopt : std::optional(range);
}

double Pack::volume() const {
  double metres = 0;
  for (const Page& page : pages_) {
    for (int cell = 0; cell < kPackPageCells; ++cell) metres += page.lift[cellOfNumber(cell)];
  }
  return metres * kPackCellArea;
}

PackState Pack::state() {
  PackState state;
  for (Page& page : pages_) {
    if (page.range == vec2(0)) continue;
    std::shared_ptr<const PageLifts>& saved = state[{page.place.x, page.place.y}] = page.saved.lock();
    if (!saved) {
      PageLifts lifts;
      appendQuanta(page.lift, lifts);
      if (page.pitFloor) appendQuanta(*page.pitFloor, lifts);
      page.saved = saved = std::make_shared<const PageLifts>(std::move(lifts));
    }
  }
  return state;
}

bool Pack::assign(ivec2 place, const PackState& state) {
  const auto found = state.find({place.x, place.y});
  const PageLifts* lifts = found != state.end() ? found->second.get() : nullptr;
  Page* page = lifts != nullptr ? open(place) : find(place);
  if (page == nullptr || (lifts != nullptr ? page->saved.lock().get() == lifts : page->range == vec2(0))) return false;
  page->lift = lifts != nullptr ? metresOf(*lifts) : PageArray();
  const bool hasPit = lifts != nullptr && std::ssize(*lifts) > kPackPageCells;
  if (hasPit || page->pitFloor) forgetGround();
  page->pitFloor = hasPit ? std::make_unique<PageArray>(metresOf(std::span(*lifts).subspan(kPackPageCells))) : nullptr;
  hasPits_ = hasPits_ || hasPit;
  noteEdit(*page);
  finishEdits();
  if (lifts != nullptr) page->saved = found->second;
  return true;
}

void Pack::restore(const PackState& state) {
  pages_.clear();
  index_.clear();
  lastOpened_ = nullptr;
  awake_.clear();
  bounds_ = {vec2(INFINITY), vec2(-INFINITY)};
  grounds_ = 0;
  hasPits_ = false;
  restoredAt_ = ++revision_;
  // The state's own pages come first, so that their blank neighbours cannot crowd them out.
  for (const auto& [key, lifts] : state) open({key.first, key.second});
  for (const auto& [key, lifts] : state) assign({key.first, key.second}, state);
}

void Pack::restoreFrom(const PackState& state, std::span<const Region> seeds) {
  std::vector<ivec2> waiting;
  for (const Region& seed : seeds) {
    for (int z = pageAtPoint(seed.min).y; z <= pageAtPoint(seed.max).y; ++z) {
      for (int x = pageAtPoint(seed.min).x; x <= pageAtPoint(seed.max).x; ++x) waiting.emplace_back(x, z);
    }
  }
  std::set<PageKey> seen;
  while (!waiting.empty()) {
    const ivec2 place = waiting.back();
    waiting.pop_back();
    if (!seen.emplace(place.x, place.y).second || !assign(place, state)) continue;
    for (int i = 0; i < 9; ++i) waiting.push_back(place + offsetOfNeighbour(i));
  }
}

}  // namespace thaw::snow
