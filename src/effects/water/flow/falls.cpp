#include "effects/water/flow/falls.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace thaw::water {
namespace {

/// A parcel slides on down a face that is steeper than this. The flow would only hand it straight back.
const float kSteepestLanding = 0.75F * kBrinkDrop / kFlowCell;
/// Water this deep takes a parcel in, however steep its bed is.
constexpr float kShallowestPool = 0.04F;
constexpr float kLongestFlight = 20;

vec3 afterFlight(const Falls::Parcel& parcel, float seconds) {
  return parcel.at + (parcel.velocity - vec3(0, kGravity * seconds / 2, 0)) * seconds;
}

}  // namespace

/// Reads the flow's bed. It remembers the last page, since neighbouring parcels share it.
class Falls::Bed {
 public:
  struct Sample {
    float height;
    vec2 slope;
    std::optional<float> pool;  ///< The level of the water there, if it is deep enough to land in.
  };

  explicit Bed(Flow& source) : flow(source) {}

  /// Gives nothing outside the field.
  std::optional<Sample> at(vec2 point) {
    const ivec2 nearest = flowCellAt(point);
    const FlowPage* page = pageOf(nearest);
    if (page == nullptr) return {};
    const float own = page->ground.bed[indexInFlowPage(nearest)];
    const float depth = page->water->depth[indexInFlowPage(nearest)];
    const auto heightOf = [&](ivec2 cell) {
      const FlowPage* other = pageOf(cell);
      return other != nullptr ? other->ground.bed[indexInFlowPage(cell)] : own;
    };
    const ivec2 low = flowCellAt(point - kFlowCell / 2);
    const vec2 share = (point - middleOfFlowCell(low)) / kFlowCell;
    const vec2 south{heightOf(low), heightOf(low + ivec2(1, 0))};
    const vec2 north{heightOf(low + ivec2(0, 1)), heightOf(low + 1)};
    const vec2 sides = glm::mix(south, north, share.y);
    const vec2 rises = north - south;
    return Sample{glm::mix(sides.x, sides.y, share.x),
                  vec2(sides.y - sides.x, glm::mix(rises.x, rises.y, share.x)) / kFlowCell,
                  depth > kShallowestPool ? std::optional(own + depth) : std::nullopt};
  }

  Flow& flow;

 private:
  const FlowPage* pageOf(ivec2 cell) {
    const ivec2 first = cell & ~(kFlowPageSide - 1);
    if (page_ == nullptr || first != first_) page_ = flow.open(flowPageOf(cell));
    first_ = first;
    return page_;
  }

  const FlowPage* page_ = nullptr;
  ivec2 first_{0};
};

void Falls::step(Flow& flow, float seconds, const Obstacles& obstacles) {
  waiting_.insert(waiting_.end(), flow.spills().begin(), flow.spills().end());
  icicles_.melt(flow, warmth_ * seconds);
  if (waiting_.empty() && rows_.empty()) return impacts_.clear();
  tick_ += seconds;
  if (tick_ < kShortestTick) return;
  const float tick = std::exchange(tick_, 0.0F);

  impacts_.clear();
  // A row whose parcels have all landed is kept for one tick, as the curtain's lower edge.
  while (!rows_.empty() && std::ranges::all_of(rows_.back().parcels, &Parcel::landed)) rows_.pop_back();
  for (Row& row : rows_) {
    for (Parcel& parcel : row.parcels) parcel.struck = false;
  }
  if (obstacles && parting_) meetObstacles(obstacles, tick);
  Bed bed(flow);
  for (Row& row : rows_) {
    row.age += tick;
    part(row, tick);
    for (Parcel& parcel : row.parcels) {
      if (!parcel.landed) fly(parcel, row, tick, bed);
    }
  }
  launch(flow, tick);
}

void Falls::meetObstacles(const Obstacles& obstacles, float seconds) {
  // Obstacles are asked for once for each page's brinks, so that two falls far apart do not bring in all between them.
  struct Reach {
    Box bounds;
    std::vector<Obstacle> obstacles;
  };
  std::map<std::pair<int, int>, Reach> reaches;
  const auto forEachParcel = [&](const auto& visit) {
    auto last = reaches.end();
    for (Row& row : rows_) {
      for (Parcel& parcel : row.parcels) {
        if (parcel.landed) continue;
        const std::pair key(parcel.cell.x & ~(kFlowPageSide - 1), parcel.cell.y & ~(kFlowPageSide - 1));
        if (last == reaches.end() || last->first != key) last = reaches.try_emplace(key).first;
        visit(parcel, row, last->second);
      }
    }
  };
  forEachParcel([&](Parcel& parcel, const Row& /*row*/, Reach& reach) {
    reach.bounds.add(parcel.at);
    reach.bounds.add(afterFlight(parcel, seconds));
  });
  bool any = false;
  for (auto& entry : reaches) {
    entry.second.obstacles = obstacles(entry.second.bounds);
    any = any || !entry.second.obstacles.empty();
  }
  if (!any) return;

  forEachParcel([&](Parcel& parcel, const Row& row, const Reach& reach) {
    const vec3 to = afterFlight(parcel, seconds);
    const Box path{glm::min(parcel.at, to), glm::max(parcel.at, to)};
    for (const Obstacle& obstacle : reach.obstacles) {
      const std::optional<Strike> strike = overlap(obstacle.bounds, path) ? obstacle.cast(parcel.at, to) : std::nullopt;
      if (!strike) continue;
      parcel.struck = true;
      if (parcel.gap <= 0)
        impacts_.push_back({strike->at, parcel.velocity, strike->normal, parcel.launched / row.seconds, obstacle.id});
      break;
    }
  });
}

void Falls::fly(Parcel& parcel, const Row& row, float seconds, Bed& bed) {
  constexpr float kLeavingSeconds = 0.25F;
  const float kUnderLip = kBrinkDrop / 4;
  constexpr float kDragPerMetre = 0.12F;  // Of a face that it slides down.
  constexpr float kChurnPerSpeed = 0.3F;
  constexpr float kSlowestSlide = 0.3F;
  const vec3 from = std::exchange(parcel.at, afterFlight(parcel, seconds));
  parcel.velocity.y -= kGravity * seconds;
  const std::optional<Bed::Sample> under = bed.at(xz(parcel.at));
  if (!under) {
    parcel.landed = true;  // It has left the field.
    return;
  }
  const bool isLeaving = row.age < kLeavingSeconds;
  const auto meets = [&](float height) {
    return parcel.at.y < height && !(isLeaving && height > parcel.lip.y - kUnderLip);
  };
  const auto landAt = [&](float height, vec3 normal) {
    const float share = std::clamp((from.y - height) / std::max(from.y - parcel.at.y, 1e-6F), 0.0F, 1.0F);
    parcel.at = atHeight(glm::mix(xz(from), xz(parcel.at), share), height);
    land(parcel, row, normal, bed.flow);
  };
  if (row.age > kLongestFlight) return landAt(under->pool.value_or(under->height), {0, 1, 0});
  // The water on top of a wall that it flies into is no pool to land in.
  const bool isWall = under->height > from.y + kUnderLip && xz(from) != xz(parcel.at);
  if (under->pool && meets(*under->pool) && !isWall && *under->pool < parcel.lip.y)
    return landAt(*under->pool, {0, 1, 0});
  if (!meets(under->height)) return;

  const vec3 normal = glm::normalize(atHeight(-under->slope, 1));
  if (glm::length(under->slope) < kSteepestLanding) {
    if (!isWall) return landAt(under->pool.value_or(under->height), normal);
    parcel.at = atHeight(xz(from), parcel.at.y);
    parcel.velocity = {0, parcel.velocity.y, 0};
    parcel.churn = 1;
    return;
  }
  const float into = std::max(-glm::dot(parcel.velocity, normal), 0.0F);
  parcel.at += normal * ((under->height - parcel.at.y) * normal.y);
  parcel.velocity += normal * into;
  parcel.velocity /= 1 + kDragPerMetre * glm::length(parcel.velocity) * seconds;
  parcel.churn = std::min(parcel.churn + kChurnPerSpeed * into, 1.0F);
  // It is caught in a cleft.
  if (!isLeaving && from.y - parcel.at.y < kSlowestSlide * seconds) land(parcel, row, normal, bed.flow);
}

void Falls::land(Parcel& parcel, const Row& row, vec3 normal, Flow& flow) {
  constexpr float kDeepestLayer = 0.05F;  // A large parcel is spread out until it is no deeper.
  constexpr float kSpeedKept = 0.6F;
  constexpr float kMostFoam = 0.9F;
  constexpr float kHalfFoamThrust = 0.008F;  // Its flow times its speed.
  parcel.landed = true;
  if (parcel.volume <= 0) return;
  const float radius = std::max(kFlowCell / 2, std::sqrt(parcel.volume / (kPi * kDeepestLayer)));
  const float thrust = parcel.volume / row.seconds * glm::length(parcel.velocity);
  flow.add(xz(parcel.at), radius, parcel.volume, xz(parcel.velocity) * kSpeedKept,
           kMostFoam * thrust / (thrust + kHalfFoamThrust));
  impacts_.push_back({parcel.at, parcel.velocity, normal, parcel.volume / row.seconds, {}});
}

void Falls::launch(Flow& flow, float seconds) {
  if (waiting_.empty() && rows_.empty()) return;
  Row row{parcelsOf(waiting_, flow), seconds};
  waiting_.clear();
  std::size_t count = row.parcels.size();
  for (const Row& older : rows_) count += older.parcels.size();

  Bed bed(flow);
  const auto footOf = [&](const Parcel& parcel) {
    constexpr int kWidestFace = 16;  // In cells.
    vec3 foot = parcel.lip;
    for (int cells = 1; cells <= kWidestFace; ++cells) {
      const vec2 point = xz(parcel.lip) + parcel.forward * (static_cast<float>(cells) * kFlowCell);
      const std::optional<Bed::Sample> under = bed.at(point);
      if (!under) break;
      foot = atHeight(point, under->pool.value_or(under->height));
      if (under->pool || glm::length(under->slope) < kSteepestLanding) break;
    }
    return foot;
  };
  const auto isEnd = [&](int index) {
    return index == kNone || row.parcels[index].left == kNone || row.parcels[index].right == kNone;
  };
  for (Parcel& parcel : row.parcels) {
    if (warmth_ < 0) {
      const Icicles::Brink brink{parcel.cell, parcel.lip, parcel.forward, footOf(parcel),
                                 isEnd(parcel.left) || isEnd(parcel.right)};
      parcel.volume = parcel.launched = icicles_.freeze(brink, parcel.volume, seconds, -warmth_ * seconds);
    }
    if (count <= kMostParcels) continue;
    parcel.at = footOf(parcel);
    land(parcel, row, {0, 1, 0}, flow);
  }
  if (count > kMostParcels) row.parcels.clear();
  if (!rows_.empty()) linkAbove(rows_.front(), row);
  rows_.push_front(std::move(row));
}

void Falls::takeWaterOf(Falls other) {
  other.warmth_ = warmth_;
  other.parting_ = parting_;
  *this = std::move(other);
}

double Falls::volume() const {
  double sum = icicles_.volume();
  for (const Spill& spill : waiting_) sum += spill.volume;
  for (const Row& row : rows_) {
    for (const Parcel& parcel : row.parcels) sum += parcel.landed ? 0 : parcel.volume;
  }
  return sum;
}

}  // namespace thaw::water
