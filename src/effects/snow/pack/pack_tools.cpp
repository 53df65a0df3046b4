// The part of Pack that heaps, digs and pushes snow.
#include <algorithm>

#include "base/noise.hpp"
#include "effects/snow/pack/pack.hpp"

namespace thaw::snow {
namespace {

/// No pile grows taller than this, in metres, so that its lift stays exact.
constexpr float kTallestPile = 1000;

using glm::normalize;
#include "effects/snow/pack/push.glsl"

/// A blade's own axes, in which its outline runs from -1 to 1.
class BladeFrame {
 public:
  BladeFrame(const Blade& blade, vec2 centre)
      : centre_(centre),
        ahead_(headingVector(blade.heading)),
        halfSize_(glm::max(blade.halfSize, kPackCell)),
        round_(blade.round) {}

  [[nodiscard]] vec2 direction(vec2 inWorld) const {
    return vec2(inWorld.x * ahead_.y - inWorld.y * ahead_.x, glm::dot(inWorld, ahead_)) / halfSize_;
  }
  [[nodiscard]] vec2 place(vec2 point) const { return direction(point - centre_); }
  [[nodiscard]] bool holds(vec2 point) const {
    const vec2 at = place(point);
    return (round_ ? glm::dot(at, at) : std::max(std::abs(at.x), std::abs(at.y))) <= 1;
  }
  /// The least and the greatest X inside the outline at one Z. They are the wrong way round if it misses.
  [[nodiscard]] vec2 spanAt(float z) const {
    const vec2 at = direction({0, z - centre_.y});
    const vec2 along = direction({1, 0});
    if (round_) {
      const float lead = glm::dot(at, along);
      const float squared = glm::dot(along, along);
      const float gap = lead * lead + squared * (1 - glm::dot(at, at));
      return centre_.x + (vec2(-1, 1) * (gap < 0 ? -squared : std::sqrt(gap)) - lead) / squared;
    }
    const vec2 perSide = 1.0F / glm::max(glm::abs(along), 1e-6F);
    const vec2 middle = at * perSide * vec2(along.x < 0 ? 1 : -1, along.y < 0 ? 1 : -1);
    return centre_.x + vec2(std::max(middle.x - perSide.x, middle.y - perSide.y),
                            std::min(middle.x + perSide.x, middle.y + perSide.y));
  }
  /// The metres from a point inside to the outline, along a unit vector.
  [[nodiscard]] float exitFrom(vec2 point, vec2 way) const {
    const vec2 at = place(point);
    const vec2 along = direction(way);
    if (!round_) {
      const vec2 exits = (1.0F - at * glm::sign(along)) / glm::max(glm::abs(along), 1e-6F);
      return std::min(exits.x, exits.y);
    }
    const float lead = glm::dot(at, along);
    const float squared = glm::dot(along, along);
    return (std::sqrt(std::max(lead * lead + squared * (1 - glm::dot(at, at)), 0.0F)) - lead) / squared;
  }
  /// Half of the outline's width along a unit vector.
  [[nodiscard]] float reachAlong(vec2 way) const {
    const vec2 parts = glm::abs(direction(way)) * halfSize_ * halfSize_;
    return round_ ? glm::length(parts) : parts.x + parts.y;
  }
  [[nodiscard]] Region bounds() const {
    const vec2 reach(reachAlong({1, 0}), reachAlong({0, 1}));
    return {centre_ - reach, centre_ + reach};
  }

 private:
  vec2 centre_;
  vec2 ahead_;
  vec2 halfSize_;
  bool round_;
};

void forEachCellIn(const Region& region, auto visit) {
  const ivec2 first(glm::ceil(region.min / kPackCell));
  const ivec2 last(glm::floor(region.max / kPackCell));
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) visit(ivec2(x, z), vec2(x, z) * kPackCell);
  }
}

/// Calls `visit` with the first cell and the length of each run along X that is both under a blade and in a region.
void forEachRunUnder(const BladeFrame& blade, const Region& region, auto visit) {
  const int lastRow = static_cast<int>(std::floor(region.max.y / kPackCell));
  for (auto z = static_cast<int>(std::ceil(region.min.y / kPackCell)); z <= lastRow; ++z) {
    const vec2 span = blade.spanAt(static_cast<float>(z) * kPackCell);
    const float first = std::ceil(std::max(span.x, region.min.x) / kPackCell);
    const float last = std::floor(std::min(span.y, region.max.x) / kPackCell);
    if (first <= last) visit(ivec2(static_cast<int>(first), z), static_cast<int>(last - first) + 1);
  }
}

/// The nearest whole numbers, without a call to the maths library.
ivec2 nearestCell(vec2 cells) {
  return {static_cast<int>(cells.x + std::copysign(0.5F, cells.x)),
          static_cast<int>(cells.y + std::copysign(0.5F, cells.y))};
}

/// The unit vector along which a blade moves, or else faces.
vec2 wayOf(const Blade& blade) {
  return blade.to != blade.from ? normalize(blade.to - blade.from) : headingVector(blade.heading);
}

/// Cuts a blade's motion into parts that are short enough to miss no cell.
std::vector<Blade> shortMovesOf(const Blade& blade) {
  constexpr float kMostMoves = 2000;
  const float longest = std::max(std::min(blade.halfSize.x, blade.halfSize.y) / 2, 2 * kPackCell);
  const float count = std::clamp(std::ceil(glm::distance(blade.from, blade.to) / longest), 1.0F, kMostMoves);
  std::vector<Blade> moves(static_cast<std::size_t>(count), blade);
  for (float done = 0; Blade & move : moves) {
    move.from = glm::mix(blade.from, blade.to, done / count);
    move.to = glm::mix(blade.from, blade.to, ++done / count);
  }
  return moves;
}

/// The radius of the cone that a volume makes at rest.
float restingRadius(float volume, Repose repose) {
  return std::cbrt(3 * std::abs(volume) / (kPi * std::max(repose.loose, 0.01F)));
}

/// The shape in which a load of snow lands: a lobed mound with a blunt, uneven top. The top is lower than the tip of
/// the cone that it would make, so it outlasts the slump.
class Load {
 public:
  Load(vec2 middle, float radius, float radiusAtRest) : middle_(middle), radius_(radius) {
    // A cone that is cut off at this share of its height holds the volume, if that height is `kHeight` of the pile's.
    constexpr float kHeight = 0.72F;
    const float spread = radiusAtRest / radius;
    top_ = std::clamp(1.5F - std::sqrt(std::max(spread * spread / kHeight - 0.75F, 0.0F)), 0.35F, 0.7F);
  }

  /// From 0 to about 1.
  [[nodiscard]] float thicknessAt(vec2 point) const {
    constexpr float kLobes = 0.16F;
    constexpr float kUnevenTop = 0.3F;
    const vec2 place = (point - middle_) / radius_;
    const vec2 inNoise = place + middle_;
    const float side = 1 - glm::length(place) * (1 + kLobes * std::max(0.6F + noise(1.3F * inNoise, 63), 0.0F));
    return std::min(side / top_, 1 + 0.3F * (side - top_) + kUnevenTop * noise(1.9F * inNoise, 64));
  }

 private:
  vec2 middle_;
  float radius_;
  float top_;
};

/// What lands on a peak rolls off it, so a pile that is poured stays blunt. A cell that is `rise` above the mean gets
/// none.
void rollOffPeak(auto& weights, float rise) {
  const auto heightOf = [](const auto& cell) { return std::max(cell.page->lift[cell.at], 0.0F); };
  glm::dvec2 sums(0);
  for (const auto& [cell, weight, leastLift] : weights) sums += glm::dvec2(heightOf(cell) * weight, weight);
  for (auto& [cell, weight, leastLift] : weights)
    weight *= std::clamp(1 + (static_cast<float>(sums.x / sums.y) - heightOf(cell)) / rise, 0.0F, 2.0F);
}

}  // namespace

float Pack::heapRadius(float radius, float volume) const {
  constexpr float kWidestHeap = 40;
  constexpr float kFallingRadius = 0.9F;
  if (volume <= 0) return std::clamp(radius, kPackCell, kWidestHeap);
  // A tall column would take minutes to creep down, so it starts as the cone that it will nearly become. A small heap
  // starts much steeper than that, and is seen to fall.
  const float atRest = restingRadius(volume, repose_);
  const float steepening = 1 + kFallingRadius * kFallingRadius / (atRest * atRest);
  return std::clamp(std::max(radius, atRest / std::cbrt(steepening)), kPackCell, kWidestHeap);
}

void Pack::deepenPit(Cell cell) {
  const float lift = cell.page->lift[cell.at];
  float& depth = cell.page->ground->depth[cell.at];
  if (lift >= -depth - kPackQuantum) return;
  if (!cell.page->pitFloor) cell.page->pitFloor = std::make_unique<PageArray>();
  (*cell.page->pitFloor)[cell.at] = lift;
  depth = -lift;
  hasPits_ = true;
}

float Pack::heap(vec2 at, float radius, float volume, const std::function<float(vec2)>& softDownTo) {
  constexpr int kMostRounds = 8;
  constexpr float kDeepestPit = 1.7F;    // Metres under the snow's top.
  constexpr float kRollingRise = 0.02F;  // Metres.
  struct Share {
    Cell cell;
    float weight;
    float leastLift;
  };
  const float reach = heapRadius(radius, volume);
  std::vector<Share> weights;
  const Load load(at, reach, restingRadius(volume, repose_));
  forEachCellIn({at - reach, at + reach}, [&](ivec2 index, vec2 point) {
    const float weight = volume > 0 ? load.thicknessAt(point) : 1 - glm::distance(point, at) / reach;
    if (weight <= 0) return;
    const Cell cell = cellAt(index);
    if (cell.page == nullptr) return;
    const float depth = cell.page->ground->depth[cell.at];
    const float soil = cell.page->ground->top[cell.at] - depth;
    const float soft =
        volume < 0 && softDownTo ? std::max(std::min(soil - softDownTo(point), kDeepestPit - depth), 0.0F) : 0;
    if (cell.isOpen() || soft > 0) weights.push_back({cell, weight, -depth - soft});
  });
  if (volume > 0) rollOffPeak(weights, kRollingRise + volume / (reach * reach));
  // What one cell cannot take or give is shared among the others in the next round.
  double left = volume / kPackCellArea;
  for (int round = 0; round < kMostRounds && std::abs(left) >= kPackQuantum && !weights.empty(); ++round) {
    double sum = 0;
    for (const Share& share : weights) sum += share.weight;
    const double each = left / sum;
    double owed = 0;
    std::erase_if(weights, [&](const Share& share) {
      const auto& [cell, weight, leastLift] = share;
      const float lift = cell.page->lift[cell.at];
      const float wanted = inQuanta(std::clamp(static_cast<float>(owed += each * weight), -kTallestPile, kTallestPile));
      const float given =
          std::clamp(wanted, std::min(-inQuanta(lift - leastLift), 0.0F), std::max(kTallestPile - lift, 0.0F));
      owed -= wanted;
      left -= given;
      add(cell, given);
      if (given < 0) deepenPit(cell);
      return given != wanted;
    });
  }
  finishEdits();
  return volume - static_cast<float>(left) * kPackCellArea;
}

void Pack::cut(const Blade& blade, const std::function<float(vec2, float)>& carry) {
  constexpr float kBumpsPerMetre = 3.5F;
  constexpr float kSlabsPerMetre = 1.15F;
  constexpr float kWidestSlab = 0.2F;
  constexpr float kUnevenness = 0.45F;
  constexpr float kRaggedness = 0.7F;     // Cells.
  constexpr float kLongestHalfSide = 10;  // A larger blade has too many cells to visit in a step, and only presses.
  if (!(std::max(blade.halfSize.x, blade.halfSize.y) <= kLongestHalfSide)) return;
  const BladeFrame now(blade, blade.to);
  const BladeFrame before(blade, blade.from);
  const vec2 ahead = wayOf(blade);
  const vec2 left(ahead.y, -ahead.x);
  const float halfWidth = now.reachAlong(left);
  const float wander = std::min(halfWidth / 4, kWidestSlab);
  const auto cutCell = [&](ivec2 index) {
    const vec2 point = vec2(index) * kPackCell;
    if (blade.reach == 0 && liftAt(point) <= 0) return;
    const Cell cell = cellAt(index);
    if (!cell.isOpen()) return;
    // A cell that the blade's end only grazes gives a share, or the wall would show the grid.
    const float broken = noise(point * kBumpsPerMetre, 61);
    const float inset = halfWidth - std::abs(glm::dot(point - blade.to, left));
    float share = std::clamp(inset / kPackCell - kRaggedness * (0.5F + broken), 0.0F, 1.0F);
    // The wall also wanders, as slabs of it fall in behind the blade.
    if (blade.shakesWalls && inset < wander + kPackCell)
      share *=
          std::clamp((inset - wander * (0.45F + 0.8F * noise(point * kSlabsPerMetre, 65))) / kPackCell, 0.0F, 1.0F);
    // Snow breaks away unevenly, unless it is cut down to the soil.
    const float reach = blade.reach + kUnevenness * blade.reach * (1 - blade.reach) * broken;
    const float inWay = cell.page->lift[cell.at] + share * reach * cell.page->ground->depth[cell.at];
    const float metres = inQuanta(std::min(inWay, blade.bite.value_or(inWay)));
    if (metres > 0) add(cell, -carry(point, metres));
  };
  forEachRunUnder(now, now.bounds(), [&](ivec2 first, int count) {
    const vec2 done = blade.bite ? before.spanAt(static_cast<float>(first.y) * kPackCell) / kPackCell : vec2(1, 0);
    for (int x = first.x; x < first.x + count; ++x) {
      if (static_cast<float>(x) < done.x || static_cast<float>(x) > done.y) cutCell({x, first.y});
    }
  });
}

Pack::Cell Pack::rollDown(ivec2 start, vec2 way, Random& random) {
  constexpr int kMostHops = 10;
  constexpr float kHop = 2.5F;  // Cells.
  constexpr float kWander = 1.2F;
  const auto heightOf = [](const Cell& cell) { return cell.page->ground->top[cell.at] + cell.page->lift[cell.at]; };
  Cell cell = cellAt(start);
  for (int hop = 0; hop < kMostHops && cell.isOpen(); ++hop) {
    const ivec2 step = nearestCell(kHop * normalize(way + vec2(way.y, -way.x) * random.around(kWander)));
    const Cell next = cellAt(start + step);
    if (!next.isOpen() || heightOf(cell) - heightOf(next) < repose_.loose * glm::length(vec2(step)) * kPackCell ||
        !cellAt(start + nearestCell(vec2(step) / 2.0F)).isOpen())
      break;
    cell = next;
    start += step;
  }
  return cell;
}

void Pack::pushBriefly(const Blade& blade) {
  constexpr float kScatter = 0.35F;  // As a tangent.
  constexpr float kSlipOfWidth = 1.5F;
  constexpr float kSurgesPerMetre = 0.9F;
  constexpr float kLeadingEnd = 0.55F;  // Of its half width.
  constexpr int kCrumbsPerCell = 2;
  constexpr int kMostTurns = 7;
  const BladeFrame frame(blade, blade.to);
  const bool moves = blade.to != blade.from;
  const vec2 ahead = wayOf(blade);
  const vec2 left(ahead.y, -ahead.x);
  const float halfWidth = frame.reachAlong(left);
  // The bow breaks to one side and then the other, so the ridges are chains of heaps. Now and then, even an angled
  // blade loses some snow round its leading end.
  const float surge = noise(blade.to * kSurgesPerMetre, 66);
  // A crumb that would land in a wall tries further and further to each side.
  const auto drop = [&](vec2 point, float metres) {
    Random random(crumbs_++);
    const float place = glm::dot(point - blade.to, left) / halfWidth;
    const bool lost = !blade.round && -place * glm::sign(blade.angle) > kLeadingEnd - surge * random.between(0, 1);
    const float angle = lost ? -2 * glm::sign(blade.angle) : blade.angle;
    const vec2 inFrame = pushDirection(place, blade.spill, angle + kScatter * surge + random.around(kScatter));
    const vec2 straight =
        moves || point == blade.to ? left * inFrame.x + ahead * inFrame.y : normalize(point - blade.to);
    const vec2 slip = left * (lost ? 0 : angle * kSlipOfWidth * halfWidth * random.between(-0.15F, 1 + surge));
    const float beyond = kPackCell * random.between(0.8F, 2.6F);
    for (int turn = 0; turn < kMostTurns; ++turn) {
      const vec2 way =
          turn == 0 ? straight
                    : headingVector(headingOf(straight) + 0.3F * static_cast<float>(turn % 2 == 0 ? turn : -turn - 1));
      vec2 landing = point + (turn == 0 ? slip : vec2(0));
      landing += way * ((frame.holds(landing) ? frame.exitFrom(landing, way) : 0) + beyond);
      const Cell cell = rollDown(nearestCell(landing / kPackCell), way, random);
      if (!cell.isOpen() || cell.page->lift[cell.at] > kTallestPile) continue;
      add(cell, metres);
      return metres;
    }
    return 0.0F;
  };
  cut(blade, [&](vec2 point, float metres) {
    const float part = inQuanta(metres / kCrumbsPerCell);
    const float first = drop(point, part);
    return first + drop(point, metres - part);
  });
}

void Pack::push(const Blade& blade) {
  constexpr int kSlumpsPerMove = 6;
  if (blade.bite && blade.from == blade.to) return blades_.push_back(blade);
  if (blade.reach == 0 && !rangeIn(BladeFrame(blade, blade.to).bounds())) return;
  const std::vector<Blade> moves = shortMovesOf(blade);
  for (const Blade& move : moves) {
    pushBriefly(move);
    blades_.push_back(move);
    if (&move == &moves.back()) break;
    // The bow spills over on the way, as it would have if the stroke had taken many steps.
    finishEdits();
    std::vector<Page*> nearby;
    std::ranges::copy_if(awake_, std::back_inserter(nearby), [&](const Page* page) { return isNear(move, *page); });
    for (int pass = 0; pass < kSlumpsPerMove; ++pass) slumpPages(nearby);
    blades_.pop_back();
  }
  finishEdits();
}

void Pack::reshape(std::size_t index, const std::function<float(vec2, float)>& liftFor) {
  Page& page = pages_[index];
  for (int number = 0; number < kPackPageCells; ++number) {
    const ivec2 cell(number % kPackPageSide, number / kPackPageSide);
    const float lift = page.lift[cell];
    if (lift != 0) add({&page, cell}, liftFor(vec2(page.place * kPackPageSide + cell) * kPackCell, lift) - lift);
  }
  finishEdits();
}

float Pack::take(const Blade& blade) {
  float taken = 0;
  for (Blade& move : shortMovesOf(blade)) {
    move.shakesWalls = false;
    cut(move, [&](vec2 /*point*/, float metres) {
      taken += metres;
      return metres;
    });
  }
  finishEdits();
  return taken * kPackCellArea;
}

float Pack::flatten(ivec2 place, const std::function<bool(vec2)>& isChosen) {
  Page* page = find(place);
  float taken = 0;
  for (int i = 0; page != nullptr && i < kPackPageCells; ++i) {
    const ivec2 at(i % kPackPageSide, i / kPackPageSide);
    const float lift = page->lift[at];
    if (lift == 0 || !isChosen(vec2(place * kPackPageSide + at) * kPackCell)) continue;
    add({page, at}, -lift);
    taken += lift;
  }
  finishEdits();
  return taken * kPackCellArea;
}

bool Pack::isNear(const Blade& blade, const Page& page) {
  constexpr float kWidestBow = 0.7F;
  const vec2 gap = glm::abs(blade.to - (vec2(page.place) + 0.5F) * kPackPageMetres);
  return std::max(gap.x, gap.y) < kPackPageMetres / 2 + glm::length(blade.halfSize) + kWidestBow;
}

void Pack::closeUnderBlades(Page& page, PageArray& open) const {
  const vec2 corner = vec2(page.place) * kPackPageMetres;
  page.held = {};
  page.swept = false;
  for (const Blade& blade : blades_) {
    if (!isNear(blade, page)) continue;
    const BladeFrame frame(blade, blade.to);
    const Region under = frame.bounds();
    const Region inPage{glm::max(under.min, corner - kPackCell), glm::min(under.max, corner + kPackPageMetres)};
    if (inPage.min.x > inPage.max.x) continue;
    forEachRunUnder(frame, inPage, [&](ivec2 first, int count) {
      const ivec2 at = first - page.place * kPackPageSide;
      std::fill_n(&open[at], count, 0.0F);
      page.held.add({at, at + ivec2(count - 1, 0)});
      page.swept = page.swept || blade.from != blade.to;
    });
  }
}

}  // namespace thaw::snow
