// The part of Pack that slumps the pages in which snow is sliding.
#include <algorithm>
#include <utility>

#include "effects/snow/pack/pack.hpp"

namespace thaw::snow {
namespace {

/// A few pages slump many times in a step, so that a small pile falls as fast as a real one.
constexpr std::size_t kPageSlumpsPerStep = 32;
constexpr std::size_t kMostPasses = 12;
/// If more pages than this are sliding, they take turns. Only a few change places in a step, because each that joins
/// must sample its ground.
constexpr std::size_t kMostPagesPerStep = 384;
constexpr std::ptrdiff_t kPagesRelieved = 8;
/// If more pages than this hold their ground, those that are not being stepped let it go.
constexpr std::size_t kMostGroundsKept = 448;

/// Copies the neighbours' edges into a page's halo. Where there is no neighbour, it closes the halo.
void fillHalo(Pack::Page& page, PageArray& open) {
  constexpr int kLast = kPackPageSide - 1;
  const auto fill = [&](int neighbour, int edge, int from, int count, ivec2 first, int stride) {
    const int at = PageArray::indexOf(first.x, first.y);
    if (const Pack::Page* beside = page.neighbours[neighbour]) {
      for (int i = 0; i < count; ++i) page.lift.values[at + i * stride] = beside->edges[edge][from + i];
    } else {
      for (int i = 0; i < count; ++i) open.values[at + i * stride] = 0;
    }
  };
  fill(1, 3, 0, kPackPageSide, {0, -1}, 1);
  fill(2, 3, 0, 1, {kPackPageSide, -1}, 1);
  fill(3, 2, 0, kPackPageSide, {-1, 0}, PageArray::kStride);
  fill(5, 1, 0, kPackPageSide, {kPackPageSide, 0}, PageArray::kStride);
  fill(6, 0, kLast, 1, {-1, kPackPageSide}, 1);
  fill(7, 0, 0, kPackPageSide, {0, kPackPageSide}, 1);
  fill(8, 0, 0, 1, ivec2(kPackPageSide), 1);
}

bool hasAny(std::span<const float> metres) {
  return std::ranges::any_of(metres, [](float each) { return each != 0; });
}

}  // namespace

void Pack::slumpPage(Page& page) const {
  // Other cores have these, and the copy below hides the wait for them.
  constexpr std::array<std::pair<int, int>, 4> kEdgesBeside{{{1, 3}, {3, 2}, {5, 1}, {7, 0}}};
  for (const auto& [neighbour, edge] : kEdgesBeside) {
    if (const Page* beside = page.neighbours[neighbour]) {
      __builtin_prefetch(&beside->edges[edge].front());
      __builtin_prefetch(&beside->edges[edge].back());
    }
  }
  __builtin_prefetch(&page.restless, 1);
  __builtin_prefetch(&page.slide, 1);
  PageArray open = page.ground->open;
  // What a blade held up may now be free.
  CellBox cells = std::exchange(page.restless, {});
  cells.add(page.held.grown());
  fillHalo(page, open);
  closeUnderBlades(page, open);
  Slide& slide = page.slide;
  slump(page.lift, *page.ground, open, repose_, cells, slide);
  constexpr int kLast = kPackPageSide - 1;
  slide.spills = {slide.from.last.x == kLast && hasAny(slide.out[0]),
                  slide.from.last.y == kLast && hasAny(slide.out[1])};
}

void Pack::noteSlide(Page& page) {
  const CellBox from = page.slide.from;
  if (from.empty()) return;
  page.slid += page.slide.metres;
  noteEdit(page, {from.first, glm::min(from.last + 1, kPackPageSide - 1)});
  for (int axis = 0; axis < 2; ++axis) {
    if (!page.slide.spills[axis]) continue;
    Page& next = *page.neighbours[5 + 2 * axis];
    CellBox given = from;
    given.first[axis] = given.last[axis] = 0;
    next.receives[axis] = true;
    noteEdit(next, given);
  }
}

void Pack::slumpPages(std::span<Page* const> pages) {
  for (Page* page : pages) sampleGround(*page);
  forEach(pages.size(), [&](std::size_t i) { slumpPage(*pages[i]); });
  prefetch(pages, &Page::slide);
  // In the same order, a page is measured by the core that slumped it.
  for (Page* page : pages) {
    if (const CellBox from = page->slide.from; !from.empty()) noteEdit(*page, from);
  }
  for (Page* page : pages) noteSlide(*page);
  finishEdits();
}

void Pack::step() {
  ++steps_;
  if (awake_.empty()) return blades_.clear();
  const bool takeTurns = awake_.size() > kMostPagesPerStep;
  // Row by row, each core gets a band of pages, and keeps it in its cache.
  const auto order = [](const Page* page) { return std::pair(page->place.y, page->place.x); };
  if (!takeTurns && !std::ranges::is_sorted(awake_, {}, order)) std::ranges::sort(awake_, {}, order);
  std::vector<Page*> pages(awake_.begin(), takeTurns ? awake_.begin() + kMostPagesPerStep : awake_.end());
  for (Page* page : pages) page->slid = 0;
  for (std::size_t pass = 0, work = 0; pass < kMostPasses && !pages.empty(); ++pass) {
    slumpPages(pages);
    work += pages.size();
    if (work >= kPageSlumpsPerStep) break;
    pages.clear();
    std::ranges::copy_if(awake_, std::back_inserter(pages), [](const Page* page) { return !page->restless.empty(); });
    if (work + pages.size() > kPageSlumpsPerStep) break;
  }
  if (takeTurns) std::rotate(awake_.begin(), awake_.begin() + kPagesRelieved, awake_.end());
  std::erase_if(awake_, [](Page* page) {
    if (!page->restless.empty() || page->swept) return false;
    page->awake = false;
    page->slid = 0;
    return true;
  });
  blades_.clear();
  releaseGrounds();
}

void Pack::releaseGrounds() {
  if (grounds_ <= kMostGroundsKept) return;
  const auto release = [&](Page& page) {
    if (std::exchange(page.ground, nullptr)) --grounds_;
  };
  for (Page& page : pages_) {
    if (!page.awake) release(page);
  }
  for (std::size_t i = kMostPagesPerStep; i < awake_.size(); ++i) release(*awake_[i]);
}

}  // namespace thaw::snow
