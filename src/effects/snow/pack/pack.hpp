#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "effects/snow/pack/page.hpp"

namespace thaw {
class Random;
}  // namespace thaw

namespace thaw::snow {

/// The outline of something that moves through the snow, over one step.
struct Blade {
  vec2 from;
  vec2 to;
  vec2 halfSize;  ///< Across and along its heading.
  float heading = 0;
  bool round = false;  ///< It is an oval, and not a rectangle.
  float reach = 1;     ///< How far down it cuts, as a share of the settled snow's depth.
  /// The thickest layer that it shifts, in metres. It rides over the rest. With none, it scrapes its whole outline.
  std::optional<float> bite;
  float spill = 0.5F;       ///< 0 pushes all straight ahead, and 1 sends what meets its corners off at 45°.
  float angle = 0;          ///< The tangent of the angle by which it turns all the snow to its left.
  bool shakesWalls = true;  ///< Slabs of its trench's walls fall in behind it.
};

/// Pages are named by their place, counted in pages from the origin.
using PageKey = std::pair<int, int>;
inline constexpr int kPackPageCells = kPackPageSide * kPackPageSide;
/// The lift of each cell of a page, in quanta, row by row. If the page has a pit, its floors follow in the same way.
using PageLifts = std::vector<std::int32_t>;
/// All the snow that has been moved. States share the pages that did not change between them.
using PackState = std::map<PageKey, std::shared_ptr<const PageLifts>>;

/// The snow that has been pushed, piled or dug. It is a height field of the *lift*: how far the surface now lies above
/// where it settled. Only the pages in which that is not 0 exist, and only those in which snow is sliding are stepped.
///
/// It lives on the CPU, because whatever walks or rolls on it needs its height at once.
class Pack {
 public:
  /// Past this many pages, which is 20,000 m², snow is moved only where it has been moved before.
  static constexpr std::size_t kMostPages = 5000;

  static constexpr std::size_t kCacheLine = 64;

  struct Page {
    ivec2 place;
    std::size_t index;                  ///< In pages().
    std::array<Page*, 9> neighbours{};  ///< Row by row, with itself in the middle.
    std::unique_ptr<PageGround> ground;
    std::uint64_t sampledAt = 0;  ///< The step in which it got its ground.
    /// Where the soil has been dug into, the lift at which it now begins, and else 0. Most pages have none.
    std::unique_ptr<PageArray> pitFloor;

    // Threads write different parts of a page at different times, so each part has cache lines of its own.
    alignas(kCacheLine) std::uint64_t changed =
        0;                                 ///< The revision() at which it, or a cell close to it, last changed.
    std::weak_ptr<const PageLifts> saved;  ///< What the last state() has for it, until it changes.
    CellBox edits;                         ///< The cells that have changed since the last finishEdits().
    float slid = 0;                        ///< Metres, over all its faces, in the last step.
    std::array<bool, 2> receives{};  ///< Whether snow has just slid over from the page before it, along X and along Z.
    bool awake = false;

    alignas(kCacheLine) vec2 range{0};  ///< The least and the greatest lift.
    CellBox restless;                   ///< The cells that may slide next. It may reach past the page.
    CellBox held;                       ///< Those that were under a blade when it last slumped.
    bool swept = false;                 ///< Whether that blade was moving.
    alignas(kCacheLine) Slide slide;
    /// Its outermost lifts, for its neighbours to read while it slumps: towards -Z, -X, +X and +Z.
    alignas(kCacheLine) std::array<PageLine, 4> edges{};
    PageArray lift;
  };

  /// Fills in the ground of a page, halo and all. The cell (x, z) lies at `corner + kPackCell * (x, z)`.
  using GroundSource = std::function<void(vec2 corner, PageGround& ground)>;

  explicit Pack(GroundSource source);
  Pack(const Pack&) = delete;
  Pack& operator=(const Pack&) = delete;
  ~Pack();

  /// Piles that are too steep for a new repose start to slide.
  void setRepose(Repose repose);
  /// Call it when what the source gives has changed.
  void forgetGround();
  /// The same for a slow change, such as the weather's. The pages that are in use then catch up a few at a time.
  void ageGround() { groundAgedAt_ = steps_ + 1; }

  /// Drops snow, or with a negative volume digs it. Returns the cubic metres that were added.
  /// Digging stops at the soil, unless `softDownTo` gives a lower world Y for a point.
  float heap(vec2 at, float radius, float volume, const std::function<float(vec2)>& softDownTo = {});
  /// How far from its middle a heap() reaches.
  [[nodiscard]] float heapRadius(float radius, float volume) const;
  /// Moves the snow in a blade's way to its outline. No snow slides under the blade in the next step().
  void push(const Blade& blade);
  /// Takes the snow in a blade's way out of the pack. Returns its cubic metres.
  float take(const Blade& blade);
  /// Gives each moved cell of one of pages() a new lift, in whole quanta, from its point and its lift. Nothing slides.
  void reshape(std::size_t index, const std::function<float(vec2, float)>& liftFor);
  /// Puts the chosen points of one page back as they settled. Returns the cubic metres that this took out.
  float flatten(ivec2 place, const std::function<bool(vec2)>& isChosen);
  /// Lets piles slump for one step.
  void step();
  void clear() { restore({}); }

  [[nodiscard]] bool empty() const { return pages_.empty(); }
  [[nodiscard]] bool atRest() const { return awake_.empty(); }
  [[nodiscard]] float liftAt(vec2 point) const;
  /// Page::pitFloor, between the cells.
  [[nodiscard]] float pitFloorAt(vec2 point) const;
  /// Bounds on the lift in a region, unless no snow has been moved there.
  [[nodiscard]] std::optional<vec2> rangeIn(const Region& region) const;
  /// The rectangle that holds every page.
  [[nodiscard]] const Region& bounds() const { return bounds_; }
  /// The cubic metres that have been added in all.
  [[nodiscard]] double volume() const;
  /// Changes whenever any lift does.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// The revision() at which pages() was last emptied. Otherwise it only grows.
  [[nodiscard]] std::uint64_t restoredAt() const { return restoredAt_; }
  [[nodiscard]] const std::deque<Page>& pages() const { return pages_; }
  /// The pages in which snow slid in the last step.
  [[nodiscard]] std::span<Page* const> sliding() const { return awake_; }

  /// Calls `work` with each number below `count`, where each is a page's work. Many are shared out among the cores.
  void forEach(std::size_t count, const std::function<void(std::size_t)>& work) const;

  PackState state();
  void restore(const PackState& state);
  /// Restores the pages in and round `seeds` that differ from a state, as far as they go on differing.
  void restoreFrom(const PackState& state, std::span<const Region> seeds);

 private:
  /// One cell, in the page that holds it.
  struct Cell {
    Page* page;
    ivec2 at;
    [[nodiscard]] bool isOpen() const { return page != nullptr && page->ground->open[at] > 0; }
  };

  // pack.cpp
  [[nodiscard]] Page* find(ivec2 place) const;
  /// Null if there is no room for another page.
  Page* open(ivec2 place);
  [[nodiscard]] bool needsGround(const Page& page) const;
  void sampleGround(Page& page);
  /// Opens its page, and samples its ground.
  Cell cellAt(ivec2 cell);
  void add(Cell cell, float metres);
  void noteEdit(Page& page, const CellBox& cells = CellBox::wholePage());
  void wake(Page& page, const CellBox& cells = CellBox::wholePage());
  /// Brings what follows from the lifts up to date, in the pages that were edited.
  void finishEdits();
  /// Other cores have just worked on these pages. It asks for the parts that they wrote all at once, so that the waits
  /// overlap.
  static void prefetch(std::span<Page* const> pages, auto part) {
    for (const Page* page : pages) {
      __builtin_prefetch(&(page->*part), 1);
      __builtin_prefetch(&page->edits, 1);
    }
  }
  /// The first part may run for many pages at once.
  static void measure(Page& page);
  void tellNeighbours(Page& page);
  /// Gives a page what it has in a state. False if it had that already.
  bool assign(ivec2 place, const PackState& state);

  // pack_step.cpp
  /// One pass, in which every page sees its neighbours as they were before it.
  void slumpPages(std::span<Page* const> pages);
  void slumpPage(Page& page) const;
  void noteSlide(Page& page);
  /// Bounds the memory that the pages' grounds take. Those of the pages that are stepped next stay.
  void releaseGrounds();

  // pack_tools.cpp
  /// Calls `carry` with the point of each cell that the blade cuts into, and the metres that it could give. `carry`
  /// returns how many it has taken.
  void cut(const Blade& blade, const std::function<float(vec2, float)>& carry);
  /// Whether the blade, or the snow that it pushes, may be in the page.
  static bool isNear(const Blade& blade, const Page& page);
  /// Where a crumb that lands on a cell comes to rest, if it rolls off along `way`.
  Cell rollDown(ivec2 start, vec2 way, Random& random);
  /// Notes how far a dig has gone into the soil.
  void deepenPit(Cell cell);
  /// Blends a value of the four cells round a point. It is 0 where there is no page.
  [[nodiscard]] float blendAt(vec2 point, auto valueOf) const;
  void pushBriefly(const Blade& blade);
  void closeUnderBlades(Page& page, PageArray& open) const;

  GroundSource source_;
  Repose repose_{0.84F, 2.6F};
  std::deque<Page> pages_;
  std::unordered_map<std::uint64_t, Page*> index_;
  Region bounds_{vec2(INFINITY), vec2(-INFINITY)};
  Page* lastOpened_ = nullptr;  ///< By cellAt(), which is mostly asked for the same again.
  std::vector<Page*> awake_;
  std::vector<Page*> edited_;
  std::vector<Blade> blades_;  ///< Those that were pushed since the last step.
  std::size_t grounds_ = 0;    ///< The pages that hold their ground.
  std::uint64_t steps_ = 0;
  std::uint64_t groundAgedAt_ = 0;  ///< A ground from before this step is out of date.
  std::uint64_t caughtUpAt_ = 0;    ///< The last step in which such a ground was sampled again.
  bool hasPits_ = false;
  std::uint64_t revision_ = 0;
  std::uint64_t restoredAt_ = 0;
  std::uint32_t crumbs_ = 0;  ///< Seeds where each crumb of pushed snow lands.
};

/// Level ground without end, under snow of one depth.
Pack::GroundSource levelGround(float depth);

}  // namespace thaw::snow
