// The part of Flow that steps its pages, and decides which of them are awake.
#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "base/simd.hpp"
#include "base/workers.hpp"
#include "effects/water/flow/flow.hpp"
#include "effects/water/flow/solver.hpp"

namespace thaw::water {
namespace {

constexpr int kPageSide = kFlowPageSide;
/// A page whose water has been still for this many steps sleeps.
constexpr int kStepsBeforeSleep = 20;
/// Running water is followed for this many pages into a basin.
constexpr int kReachIntoBasin = 2;
constexpr int kMostSubsteps = 4;
/// Water soaks away where it is thinner than this, in metres.
constexpr float kThinWater = 0.02F;

/// The greatest of some measure in each column of a page. A float that is not negative is ordered as its bits are, and
/// the compiler is freer with integers.
struct Greatest {
  std::array<std::int32_t, kPageSide> bits{};

  void add(int x, float value) { bits[x] = std::max(bits[x], std::bit_cast<std::int32_t>(value)); }
  [[nodiscard]] float ofColumns(int first, int count) const {
    std::int32_t greatest = 0;
    for (int x = first; x < first + count; ++x) greatest = std::max(greatest, bits[x]);
    return std::bit_cast<float>(greatest);
  }
  [[nodiscard]] float ofAll() const { return ofColumns(0, kPageSide); }
};

struct Activity {
  float speed;
  float signalSpeed;
  float change;    ///< Of a depth that is no basin's.
  float ownDepth;  ///< The greatest that is no basin's.
  float foam;
  std::array<bool, 9> wetSides;
};

/// `own` is 1 in the cells that are not joined to a basin.
THAW_WIDE_SIMD Activity activityOf(const FlowWater& before, const FlowWater& after, const FlowCells& own) {
  constexpr int kBorder = 3;               // No water crosses more cells than this in a step.
  constexpr float kDeepestInBasin = 1.4F;  // Deeper basins need no shorter steps: the solver slows their waves.
  Greatest speed;
  Greatest signal;
  Greatest change;
  Greatest ownDepth;
  Greatest depth;
  Greatest foam;
  for (int row = 0; row < kFlowPageCells; row += kPageSide) {
    for (int x = 0; x < kPageSide; ++x) {
      const int i = row + x;
      const float moving = std::abs(after.velocityX[i]) + std::abs(after.velocityZ[i]);
      const float deep = after.depth[i];
      const float waveDepth = deep - (1 - own[i]) * (deep > kDeepestInBasin ? deep - kDeepestInBasin : 0);
      speed.add(x, moving);
      signal.add(x, moving + std::sqrt(2 * kGravity * waveDepth));
      change.add(x, own[i] * std::abs(after.depth[i] - before.depth[i]));
      ownDepth.add(x, own[i] * after.depth[i]);
      depth.add(x, after.depth[i]);
      foam.add(x, after.foam[i]);
    }
  }
  const auto isWet = [](std::span<const float> depths) {
    return std::ranges::any_of(depths, [](float one) { return one > kFilmDepth; });
  };
  Activity activity{speed.ofAll(), signal.ofAll(), change.ofAll(), ownDepth.ofAll(), foam.ofAll()};
  activity.wetSides[1] = isWet(std::span(after.depth).first(std::size_t{kBorder} * kPageSide));
  activity.wetSides[3] = depth.ofColumns(0, kBorder) > kFilmDepth;
  activity.wetSides[5] = depth.ofColumns(kPageSide - kBorder, kBorder) > kFilmDepth;
  activity.wetSides[7] = isWet(std::span(after.depth).last(std::size_t{kBorder} * kPageSide));
  return activity;
}

/// Draws the depths of the joined cells towards the basin's level, and takes them out of `own`. This is what spreads an
/// inflow over the part of the basin that has no pages.
THAW_WIDE_SIMD void levelOff(const FlowShore& shore, const FlowCells& bed, float seconds, FlowCells& __restrict depth,
                             FlowCells& __restrict own) {
  constexpr float kRate = 0.3F;  // In 1/s. It is gentle enough to leave the currents.
  constexpr float kRatePerMetre = 20;
  for (int i = 0; i < kFlowPageCells; ++i) {
    const float joined = shore.joinsAt[i] < shore.level ? 1 : 0;
    const float gap = std::max(shore.level - bed[i], 0.0F) - depth[i];
    depth[i] += joined * gap * std::min((kRate + kRatePerMetre * std::abs(gap)) * seconds, 1.0F);
    own[i] *= 1 - joined;
  }
}

THAW_WIDE_SIMD void soakAway(FlowCells& __restrict depth, const FlowCells& frozen, const FlowCells& own, float metres) {
  for (int i = 0; i < kFlowPageCells; ++i) {
    const float liquid = std::max(depth[i] - frozen[i], 0.0F);
    depth[i] -= own[i] * (liquid < kThinWater ? std::min(liquid, metres) : 0);
  }
}

/// Whether the floor has a step that could be a brink.
THAW_WIDE_SIMD bool hasSteepFlux(const FlowWindow& at) {
  int count = 0;
  for (int i = FlowArray::indexOf(-FlowArray::kHalo.x, -2); i < FlowArray::indexOf(-FlowArray::kHalo.x, kPageSide);
       ++i) {
    const float stepX = std::abs(at.floor[i + 1] - at.floor[i]);
    const float stepZ = std::abs(at.floor[i + FlowArray::kStride] - at.floor[i]);
    count += std::max(at.fluxX[i] != 0 ? stepX : 0, at.fluxZ[i] != 0 ? stepZ : 0) > kBrinkDrop ? 1 : 0;
  }
  return count > 0;
}

void addSpills(const FlowPage& page, const FlowWindow& at, std::vector<Spill>& spills) {
  for (int index = 0; index < kFlowPageCells; ++index) {
    const int i = FlowArray::indexOf(index % kPageSide, index / kPageSide);
    if (at.depth[i] <= kFilmDepth) continue;
    for (const ivec2 side : {ivec2(-1, 0), ivec2(1, 0), ivec2(0, -1), ivec2(0, 1)}) {
      const int beyond = i + side.x + side.y * FlowArray::kStride;
      const int face = std::min(i, beyond);
      const float leaving = static_cast<float>(side.x + side.y) * (side.x != 0 ? at.fluxX[face] : at.fluxZ[face]);
      if (leaving <= 0 || !isBrinkBetween(at, i, beyond)) continue;
      const vec2 velocity = side.x != 0 ? vec2(at.nextX[face], (at.nextZ[i] + at.nextZ[i - FlowArray::kStride]) / 2)
                                        : vec2((at.nextX[i] + at.nextX[i - 1]) / 2, at.nextZ[face]);
      const ivec2 cell = page.cellOf(index);
      const auto same = std::ranges::find_if(spills, [&](const Spill& s) { return s.cell == cell && s.side == side; });
      if (same != spills.end()) {
        same->volume += leaving * kFlowCellArea;
        continue;
      }
      const vec3 middle = atHeight(page.pointOf(index) + vec2(side) * (kFlowCell / 2), at.floor[i] + at.depth[i] / 2);
      spills.push_back({cell, side, middle, velocity, leaving * kFlowCellArea});
    }
  }
}

/// The cells of a window that lie on one side of its page, along one axis.
constexpr int firstOnSide(int side, int halo) { return side < 0 ? -halo : side * kPageSide; }
constexpr int countOnSide(int side, int halo) { return side == 0 ? kPageSide : halo; }

template <int kWidth>
void copyIntoWindow(const FlowPage& from, ivec2 side, FlowWindow& at) {
  const ivec2 first(firstOnSide(side.x, FlowArray::kHalo.x), firstOnSide(side.y, FlowArray::kHalo.y));
  const FlowWater& water = *from.water;
  for (int z = first.y; z < first.y + countOnSide(side.y, FlowArray::kHalo.y); ++z) {
    const int source = indexInFlowPage({first.x, z});
    const int i = FlowArray::indexOf(first.x, z);
    const auto copy = [&](const FlowCells& cells, FlowArray& into) {
      std::memcpy(&into[i], &cells[source], kWidth * sizeof(float));
    };
    copy(from.ground.bed, at.floor);
    copy(water.depth, at.depth);
    copy(water.velocityX, at.velocityX);
    copy(water.velocityZ, at.velocityZ);
    copy(water.foam, at.foam);
    for (int x = 0; from.frozen && x < kWidth; ++x) {
      const float frozen = std::min((*from.frozen)[source + x], at.depth[i + x]);
      at.floor[i + x] += frozen;
      at.depth[i + x] -= frozen;
    }
  }
}

/// Fills one side of the halo with a wall, or else with dry ground over whose edge the water runs off.
void fillSide(ivec2 side, bool isWall, FlowWindow& at) {
  const ivec2 first(firstOnSide(side.x, FlowArray::kHalo.x), firstOnSide(side.y, FlowArray::kHalo.y));
  for (int z = first.y; z < first.y + countOnSide(side.y, FlowArray::kHalo.y); ++z) {
    const int row = FlowArray::indexOf(first.x, z);
    const int count = countOnSide(side.x, FlowArray::kHalo.x);
    std::fill_n(&at.floor[row], count, FlowWindow::kWall);
    for (FlowArray* array : {&at.depth, &at.velocityX, &at.velocityZ, &at.foam})
      std::fill_n(&(*array)[row], count, 0.0F);
    for (int x = 0; !isWall && x < count; ++x) {
      const int edge = FlowArray::indexOf(std::clamp(first.x + x, 0, kPageSide - 1), std::clamp(z, 0, kPageSide - 1));
      const float critical = std::sqrt(kGravity * at.depth[edge]);
      at.floor[row + x] = at.floor[edge];
      if (side.x < 0) at.velocityX[row + x] = std::min(at.velocityX[edge], -critical);
      if (side.y < 0) at.velocityZ[row + x] = std::min(at.velocityZ[edge], -critical);
    }
  }
}

}  // namespace

/// What one page's step has to tell the rest.
struct Flow::Outcome {
  std::vector<Spill> spills;
  std::vector<std::pair<std::size_t, double>> gains;  ///< Cubic metres for basins.
  Activity activity{};
};

void Flow::gather(const FlowPage& page, FlowWindow& window) const {
  copyIntoWindow<kPageSide>(page, {0, 0}, window);
  for (int i = 0; i < 9; ++i) {
    const ivec2 side = sideOfNeighbour(i);
    const FlowPage* beside = page.neighbours[i];
    if (beside == &page) continue;
    if (beside == nullptr || !beside->stepping) {
      fillSide(side, beside != nullptr || hasRoomFor(page.place + side), window);
    } else if (side.x == 0) {
      copyIntoWindow<kPageSide>(*beside, side, window);
    } else {
      copyIntoWindow<FlowArray::kHalo.x>(*beside, side, window);
    }
  }
  const ivec2 corner = page.place * kPageSide;
  for (const Disc& disc : blocks_) {
    const ivec2 first = glm::max(flowCellAt(disc.at - disc.radius) - corner, -FlowArray::kHalo);
    const ivec2 last = glm::min(flowCellAt(disc.at + disc.radius) - corner, kPageSide - 1 + FlowArray::kHalo);
    for (int z = first.y; z <= last.y; ++z) {
      for (int x = first.x; x <= last.x; ++x) {
        if (glm::distance(middleOfFlowCell(corner + ivec2(x, z)), disc.at) > disc.radius) continue;
        window.floor[FlowArray::indexOf(x, z)] = FlowWindow::kWall;
        window.depth[FlowArray::indexOf(x, z)] = 0;
      }
    }
  }
}

void Flow::substep(FlowPage& page, float seconds, Outcome& outcome) const {
  thread_local const auto kWindow = std::make_unique<FlowWindow>();
  gather(page, *kWindow);
  solveFlow(*kWindow, *page.water, *page.next, seconds, settings_.friction);
  if (hasSteepFlux(*kWindow)) addSpills(page, *kWindow, outcome.spills);
}

void Flow::finish(FlowPage& page, float seconds, Outcome& outcome) const {
  static constexpr FlowCells kNoIce{};
  FlowCells& depth = page.next->depth;
  FlowCells own;
  own.fill(1);
  for (FlowShore& shore : page.ground.shores) {
    // All that the joined cells have gained came from outside the basin, since what they pass each other cancels.
    shore.level = basins_[shore.basin].level();
    outcome.gains.emplace_back(shore.basin, (shore.joinedDepth(depth) - shore.held) * kFlowCellArea);
    levelOff(shore, page.ground.bed, seconds, depth, own);
    shore.held = shore.joinedDepth(depth);
  }
  if (settings_.soak > 0) soakAway(depth, page.frozen ? *page.frozen : kNoIce, own, settings_.soak * seconds);
  const auto inField = [&](vec2 point) { return point == glm::clamp(point, settings_.field.min, settings_.field.max); };
  if (!inField(page.region().min) || !inField(page.region().max)) {
    for (int i = 0; i < kFlowPageCells; ++i) depth[i] *= inField(page.pointOf(i)) ? 1 : 1 - own[i];
  }
  outcome.activity = activityOf(*page.water, *page.next, own);
}

void Flow::keepAwake(FlowPage& page, int reach) {
  page.stepsAwake = kStepsBeforeSleep;
  page.reach = std::max(page.reach, reach);
  woken_ = true;
}

void Flow::followLevels() {
  constexpr float kNoticedRise = 0.0005F;
  for (const auto& page : pages_) {
    for (const FlowShore& shore : page->ground.shores) {
      if (std::abs(basins_[shore.basin].level() - shore.level) > kNoticedRise) keepAwake(*page, 0);
    }
  }
}

void Flow::step(float seconds) {
  constexpr float kMostCourant = 0.95F;
  constexpr std::size_t kFewestShared = 6;
  spills_.clear();
  stepped_.clear();
  refreshGround();
  followLevels();
  if (!woken_ || seconds <= 0) return blocks_.clear();

  float signalSpeed = 0;
  for (const auto& page : pages_) {
    page->stepping = page->stepsAwake > 0;
    if (!page->stepping) continue;
    if (!page->next) page->next = std::make_unique<FlowWater>();
    stepped_.push_back(page.get());
    signalSpeed = std::max(signalSpeed, page->signalSpeed);
  }
  const int substeps = static_cast<int>(
      std::clamp(std::ceil(signalSpeed * seconds / (kMostCourant * kFlowCell)), 1.0F, float{kMostSubsteps}));
  std::vector<Outcome> outcomes(stepped_.size());
  for (int left = substeps; left > 0; --left) {
    onWorkers(stepped_.size(), kFewestShared, [&](std::size_t i) {
      substep(*stepped_[i], seconds / static_cast<float>(substeps), outcomes[i]);
      if (left == 1) finish(*stepped_[i], seconds, outcomes[i]);
    });
    for (FlowPage* page : stepped_) std::swap(page->water, page->next);
  }
  blocks_.clear();
  settleAccounts(outcomes);
}

void Flow::settleAccounts(std::span<const Outcome> outcomes) {
  constexpr float kStillSpeed = 0.002F;
  constexpr float kStillChange = 1e-7F;
  constexpr float kRounding = 3e-6F;
  constexpr float kUnseenFoam = 0.01F;
  constexpr float kOwnWater = 0.01F;
  ++revision_;
  std::vector<double> gains(basins_.size());
  std::vector<int> reaches;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    FlowPage& page = *stepped_[i];
    const Activity& activity = outcomes[i].activity;
    spills_.insert(spills_.end(), outcomes[i].spills.begin(), outcomes[i].spills.end());
    for (const auto& [basin, volume] : outcomes[i].gains) gains[basin] += volume;
    page.changed = revision_;
    page.signalSpeed = activity.signalSpeed;
    const bool edited = std::exchange(page.edited, false);
    const bool moves =
        edited || activity.speed > kStillSpeed || activity.change > kStillChange + kRounding * activity.ownDepth;
    const bool isSource = edited || page.ground.shores.empty() || activity.ownDepth > kOwnWater;
    const int reach = std::exchange(page.reach, 0);
    reaches.push_back(!moves ? 0 : isSource ? kReachIntoBasin : reach);
    page.stepsAwake = moves || activity.foam > kUnseenFoam ? kStepsBeforeSleep : page.stepsAwake - 1;
  }
  for (std::size_t basin = 0; basin < gains.size(); ++basin) basins_[basin].add(gains[basin]);

  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    for (int side = 1; reaches[i] > 0 && side < 9; side += 2) {
      if (!outcomes[i].activity.wetSides[side]) continue;
      FlowPage* beside = stepped_[i]->neighbours[side];
      if (beside == nullptr) beside = open(stepped_[i]->place + sideOfNeighbour(side));
      if (beside != nullptr) keepAwake(*beside, reaches[i] - 1);
    }
  }

  std::vector<const FlowPage*> spent;
  for (std::size_t i = 0; i < outcomes.size(); ++i) {
    FlowPage& page = *stepped_[i];
    if (page.stepsAwake > 0) continue;
    page.next.reset();
    page.water->velocityX = page.water->velocityZ = page.water->foam = {};
    if (outcomes[i].activity.ownDepth == 0) spent.push_back(&page);
  }
  if (!spent.empty()) close([&](const FlowPage& page) { return std::ranges::count(spent, &page) > 0; });
  woken_ = std::ranges::any_of(pages_, [](const auto& page) { return page->stepsAwake > 0; });
}

}  // namespace thaw::water
