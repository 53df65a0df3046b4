// The part of Pack that keeps its pages and steps them. pack_tools.cpp has what moves snow about.
#include "effects/snow/pack/pack.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/workers.hpp"

namespace thaw::snow {
namespace {

constexpr int kLastCell = kPackPageSide - 1;
/// A few pages slump many times in a step, so that a small pile falls as fast as a real one.
constexpr std::size_t kPageSlumpsPerStep = 32;
constexpr std::size_t kMostPasses = 12;
/// If more pages than this are sliding, they take turns.
constexpr std::size_t kMostPagesPerStep = 512;
/// If more pages than this hold their ground, those at rest let it go.
constexpr std::size_t kMostGroundsKept = 768;

std::uint64_t hashKeyOf(ivec2 place) {
  return (std::uint64_t{static_cast<std::uint32_t>(place.x)} << 32U) | static_cast<std::uint32_t>(place.y);
}

ivec2 offsetOfNeighbour(int index) { return {index % 3 - 1, index / 3 - 1}; }

ivec2 pageOfCell(ivec2 cell) { return {glm::floor(vec2(cell) / float{kPackPageSide})}; }

ivec2 pageAtPoint(vec2 point) {
  constexpr float kFarthest = 1e6F;
  return {glm::floor(glm::clamp(point, -kFarthest, kFarthest) / kPackPageMetres)};
}

/// Calls `visit` with each cell of the halo on the side of one neighbour.
void forEachHaloCell(ivec2 side, auto visit) {
  const auto first = [](int along) { return along < 0 ? -1 : along * kPackPageSide; };
  const auto last = [&](int along) { return along == 0 ? kLastCell : first(along); };
  for (int z = first(side.y); z <= last(side.y); ++z) {
    for (int x = first(side.x); x <= last(side.x); ++x) visit(ivec2(x, z));
  }
}

/// Whether any of the two outermost cells on one side has a lift. A neighbour's slopes depend on them.
bool isLiftedTowards(const PageArray& lift, ivec2 side) {
  bool lifted = false;
  forEachHaloCell(side, [&](ivec2 halo) {
    lifted = lifted || lift[halo - side] != 0 || lift[halo - 2 * side] != 0 ||
             (side.x * side.y != 0 && (lift[halo - side * ivec2(1, 2)] != 0 || lift[halo - side * ivec2(2, 1)] != 0));
  });
  return lifted;
}

vec2 rangeOfLift(const PageArray& lift) {
  std::array<float, kPackPageSide> least{};
  std::array<float, kPackPageSide> greatest{};
  for (int z = 0; z < kPackPageSide; ++z) {
    for (int x = 0; x < kPackPageSide; ++x) {
      const float value = lift.values[PageArray::indexOf(x, z)];
      least[x] = value < least[x] ? value : least[x];
      greatest[x] = value > greatest[x] ? value : greatest[x];
    }
  }
  return {std::ranges::min(least), std::ranges::max(greatest)};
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
  if (count < kFewestShared) {
    for (std::size_t i = 0; i < count; ++i) work(i);
    return;
  }
  if (!workers_) workers_ = std::make_unique<Workers>();
  workers_->run(static_cast<std::uint32_t>(count), work);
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

void Pack::sampleGround(Page& page) {
  if (page.ground) return;
  page.ground = std::make_unique<PageGround>();
  source_(vec2(page.place) * kPackPageMetres, *page.ground);
  ++grounds_;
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
  Page* page = open(place);
  if (page != nullptr) sampleGround(*page);
  return {page, cell - place * kPackPageSide};
}

void Pack::add(Cell cell, float metres) {
  if (metres == 0) return;
  cell.page->lift[cell.at] += metres;
  noteEdit(*cell.page);
  wake(*cell.page);
}

void Pack::noteEdit(Page& page) {
  if (!std::exchange(page.edited, true)) edited_.push_back(&page);
}

void Pack::wake(Page& page) {
  if (!std::exchange(page.awake, true)) awake_.push_back(&page);
}

void Pack::finishEdits() {
  if (edited_.empty()) return;
  ++revision_;
  forEach(edited_.size(), [&](std::size_t i) { measure(*edited_[i]); });
  for (Page* page : edited_) tellNeighbours(*page);
  edited_.clear();
}

void Pack::measure(Page& page) {
  page.range = rangeOfLift(page.lift);
  page.touchedEdges = std::exchange(page.liftedEdges, 0);
  for (int i = 0; i < 9; ++i) {
    if (i != 4 && isLiftedTowards(page.lift, offsetOfNeighbour(i))) page.liftedEdges |= 1U << static_cast<unsigned>(i);
  }
  page.touchedEdges |= page.liftedEdges;
}

void Pack::tellNeighbours(Page& page) {
  page.edited = false;
  page.saved.reset();
  page.changed = revision_;
  for (int i = 0; i < 9; ++i) {
    if (((page.touchedEdges >> static_cast<unsigned>(i)) & 1U) == 0) continue;
    if (page.neighbours[i] == nullptr) {
      open(page.place + offsetOfNeighbour(i));
      page.slid = std::max(page.slid, kPackQuantum);  // Snow that was held back can now go on.
    }
    if (page.neighbours[i] != nullptr) page.neighbours[i]->changed = revision_;
  }
}

void Pack::slumpPage(Page& page) {
  PageArray open = page.ground->open;
  for (int i = 0; i < 9; ++i) {
    const ivec2 side = offsetOfNeighbour(i);
    const Page* beside = page.neighbours[i];
    if (beside == &page) continue;
    forEachHaloCell(side, [&](ivec2 halo) {
      page.lift[halo] = beside != nullptr ? beside->lift[halo - side * kPackPageSide] : 0;
      if (beside == nullptr) open[halo] = 0;
    });
  }
  closeUnderBlades(page, open);
  const float slid = slump(page.lift, *page.ground, open, repose_);
  page.slid += slid;
  page.spilled = 0;
  for (int i = 1; slid > 0 && i < 9; i += 2) {
    const ivec2 side = offsetOfNeighbour(i);
    Page* beside = page.neighbours[i];
    if (beside == nullptr) continue;
    forEachHaloCell(side, [&](ivec2 halo) {
      if (std::exchange(beside->lift[halo - side * kPackPageSide], page.lift[halo]) != page.lift[halo])
        page.spilled |= 1U << static_cast<unsigned>(i);
    });
  }
}

void Pack::slumpPages(std::span<Page* const> pages) {
  // Two pages of one colour share no cell that either writes, so they may slump at the same time.
  std::array<std::vector<Page*>, 4> byColour;
  for (Page* page : pages) {
    sampleGround(*page);
    byColour[(page->place.x & 1) + 2 * (page->place.y & 1)].push_back(page);
  }
  for (const std::vector<Page*>& ofColour : byColour) {
    forEach(ofColour.size(), [&](std::size_t i) { slumpPage(*ofColour[i]); });
    for (Page* page : ofColour) {
      if (page->slid > 0) noteEdit(*page);
      for (unsigned i = 1; i < 9; i += 2) {
        if (((page->spilled >> i) & 1U) == 0) continue;
        noteEdit(*page->neighbours[i]);
        wake(*page->neighbours[i]);
      }
    }
  }
}

void Pack::step() {
  if (awake_.empty()) return blades_.clear();
  const std::size_t stepped = std::min(awake_.size(), kMostPagesPerStep);
  std::vector<Page*> pages(awake_.begin(), awake_.begin() + static_cast<std::ptrdiff_t>(stepped));
  for (Page* page : pages) page->slid = 0;
  for (std::size_t pass = 0, work = 0; pass < kMostPasses && !pages.empty(); ++pass) {
    slumpPages(pages);
    work += pages.size();
    pages = edited_;
    if (work + pages.size() > kPageSlumpsPerStep) break;
  }
  // A page that has been given snow slumps in the next step, and so does one that a moving blade may have been holding
  // up.
  for (Page* page : edited_) page->slid = std::max(page->slid, kPackQuantum);
  finishEdits();
  for (Page* page : std::span(awake_).first(stepped))
    page->awake = page->slid > 0 || std::ranges::any_of(blades_, [&](const Blade& blade) {
                    return blade.from != blade.to && isNear(blade, *page);
                  });
  std::rotate(awake_.begin(), awake_.begin() + static_cast<std::ptrdiff_t>(stepped), awake_.end());
  std::erase_if(awake_, [](const Page* page) { return !page->awake; });
  blades_.clear();

  if (grounds_ <= std::max(kMostGroundsKept, 2 * awake_.size())) return;
  for (Page& page : pages_) {
    if (!page.awake && std::exchange(page.ground, nullptr)) --grounds_;
  }
}

float Pack::liftAt(vec2 point) const {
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
    return holder != nullptr ? holder->lift[cell - side * kPackPageSide] : 0;
  };
  const vec2 share = inCells - vec2(first);
  return glm::mix(glm::mix(at({0, 0}), at({1, 0}), share.x), glm::mix(at({0, 1}), at({1, 1}), share.x), share.y);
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
    for (int cell = 0; cell < kPackPageSide * kPackPageSide; ++cell)
      metres += page.lift[{cell % kPackPageSide, cell / kPackPageSide}];
  }
  return metres * kPackCellArea;
}

PackState Pack::state() {
  PackState state;
  for (Page& page : pages_) {
    if (page.range == vec2(0)) continue;
    if (!page.saved) {
      PageLifts lifts;
      for (int cell = 0; cell < std::ssize(lifts); ++cell)
        lifts[cell] = static_cast<std::int32_t>(page.lift[{cell % kPackPageSide, cell / kPackPageSide}] / kPackQuantum);
      page.saved = std::make_shared<const PageLifts>(lifts);
    }
    state[{page.place.x, page.place.y}] = page.saved;
  }
  return state;
}

bool Pack::assign(ivec2 place, const PackState& state) {
  const auto found = state.find({place.x, place.y});
  const PageLifts* lifts = found != state.end() ? found->second.get() : nullptr;
  Page* page = lifts != nullptr ? open(place) : find(place);
  if (page == nullptr || (lifts != nullptr ? page->saved.get() == lifts : page->range == vec2(0))) return false;
  for (int cell = 0; cell < kPackPageSide * kPackPageSide; ++cell) {
    page->lift[{cell % kPackPageSide, cell / kPackPageSide}] =
        lifts != nullptr ? static_cast<float>((*lifts)[cell]) * kPackQuantum : 0;
  }
  ++revision_;
  measure(*page);
  tellNeighbours(*page);
  wake(*page);
  if (lifts != nullptr) page->saved = found->second;
  return true;
}

void Pack::restore(const PackState& state) {
  pages_.clear();
  index_.clear();
  awake_.clear();
  bounds_ = {vec2(INFINITY), vec2(-INFINITY)};
  grounds_ = 0;
  ++revision_;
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
