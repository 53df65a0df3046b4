// The part of Falls that joins parcels into a curtain, and parts it.
#include <algorithm>
#include <utility>

#include "effects/water/flow/falls.hpp"

namespace thaw::water {
namespace {

using Parcel = Falls::Parcel;
using Side = int Parcel::*;

/// No search along a row goes further than this many parcels. A brink may be a ring.
constexpr int kFarthestAlongRow = 48;

std::pair<int, int> orderOf(ivec2 cell) { return {cell.y, cell.x}; }

int indexOfCell(const std::vector<Parcel>& parcels, ivec2 cell) {
  const auto found =
      std::ranges::lower_bound(parcels, orderOf(cell), {}, [](const Parcel& parcel) { return orderOf(parcel.cell); });
  return found != parcels.end() && found->cell == cell ? static_cast<int>(found - parcels.begin()) : Falls::kNone;
}

/// Links each parcel to the one from a neighbouring cell that lies most nearly to its right.
void linkSideways(std::vector<Parcel>& parcels) {
  constexpr float kLeastAlignment = 0.3F;
  const float kMostStep = 1.5F * kBrinkDrop;
  for (std::size_t i = 0; i < parcels.size(); ++i) {
    Parcel& parcel = parcels[i];
    const vec2 rightward(-parcel.forward.y, parcel.forward.x);
    float best = kLeastAlignment;
    for (int around = 0; around < 9; ++around) {
      const ivec2 offset(around % 3 - 1, around / 3 - 1);
      // The nearer of two that lie alike is the better.
      const float score = glm::dot(vec2(offset), rightward) / std::max(glm::dot(vec2(offset), vec2(offset)), 1.0F);
      const int other = score > best ? indexOfCell(parcels, parcel.cell + offset) : Falls::kNone;
      if (other == Falls::kNone || parcels[other].left != Falls::kNone ||
          std::abs(parcels[other].lip.y - parcel.lip.y) > kMostStep ||
          glm::dot(parcels[other].forward, parcel.forward) < 0)
        continue;
      best = score;
      parcel.right = other;
    }
    if (parcel.right != Falls::kNone) parcels[parcel.right].left = static_cast<int>(i);
  }
}

/// A brink that runs across the grid is a staircase. This evens its steps out, and keeps the volume.
void smoothAlongRow(std::vector<Parcel>& parcels) {
  constexpr float kShare = 0.25F;
  const std::vector<Parcel> before = parcels;
  for (Parcel& parcel : parcels) {
    const Parcel own = parcel;
    for (const int index : {own.left, own.right}) {
      if (index == Falls::kNone) continue;
      const Parcel& other = before[index];
      parcel.volume += kShare * (other.volume - own.volume);
      parcel.velocity += kShare * (other.velocity - own.velocity);
      parcel.foam += kShare * (other.foam - own.foam);
      parcel.forward += kShare * (other.forward - own.forward);
      if (own.left == Falls::kNone || own.right == Falls::kNone) continue;
      parcel.at += kShare * (other.at - own.at);
      parcel.lip += kShare * (other.lip - own.lip);
    }
    parcel.forward = glm::normalize(parcel.forward);
  }
}

/// Calls `visit` for each parcel in the air to one side, nearest first, until it returns false.
template <class Visit>
void walkRow(std::vector<Parcel>& parcels, const Parcel& from, Side side, Visit visit) {
  int index = from.*side;
  for (int steps = 0; steps < kFarthestAlongRow && index != Falls::kNone && !parcels[index].landed; ++steps) {
    if (!visit(parcels[index])) return;
    index = parcels[index].*side;
  }
}

/// Gives a parcel's water to the edges of its hole. With no edge to take it, it runs down the obstacle instead.
void lendToEdges(std::vector<Parcel>& parcels, Parcel& parcel) {
  std::vector<Parcel*> edges;
  for (const Side side : {&Parcel::left, &Parcel::right}) {
    walkRow(parcels, parcel, side, [&](Parcel& other) {
      if (other.gap <= 0) edges.push_back(&other);
      return other.gap > 0;
    });
  }
  for (Parcel* edge : edges) {
    edge->volume += parcel.volume / static_cast<float>(edges.size());
    edge->churn = 1;
  }
  if (!edges.empty()) parcel.volume = 0;
}

void takeBackFromEdges(std::vector<Parcel>& parcels, Parcel& parcel) {
  for (const Side side : {&Parcel::left, &Parcel::right}) {
    walkRow(parcels, parcel, side, [&](Parcel& other) {
      const float taken = std::max(std::min(other.volume - other.launched, parcel.launched - parcel.volume), 0.0F);
      other.volume -= taken;
      parcel.volume += taken;
      return parcel.volume < parcel.launched;
    });
  }
}

}  // namespace

std::vector<Parcel> Falls::parcelsOf(std::vector<Spill>& spills, const Flow& flow) {
  constexpr float kSlowestLaunch = 0.15F;
  std::erase_if(spills, [](const Spill& spill) { return !(spill.volume > 0); });
  std::ranges::stable_sort(spills, {}, [](const Spill& spill) { return orderOf(spill.cell); });
  std::vector<Parcel> parcels;
  for (auto spill = spills.begin(); spill != spills.end();) {
    Parcel parcel{spill->at, vec3(0), 0, 0, spill->cell};
    vec2 side(spill->side);
    for (; spill != spills.end() && spill->cell == parcel.cell; ++spill) {
      parcel.volume += spill->volume;
      const float share = spill->volume / parcel.volume;
      parcel.at = glm::mix(parcel.at, spill->at, share);
      parcel.velocity = glm::mix(parcel.velocity, atHeight(spill->velocity, 0), share);
      side = glm::mix(side, vec2(spill->side), share);
    }
    // Water that leaves a crest on both sides at once goes the way of its last spill.
    if (glm::length(side) < 0.5F) side = vec2(std::prev(spill)->side);
    side = glm::normalize(side);
    parcel.velocity += atHeight(side * std::max(kSlowestLaunch - glm::dot(xz(parcel.velocity), side), 0.0F), 0);
    parcel.forward = glm::normalize(side + glm::normalize(xz(parcel.velocity)));
    const ivec2 step(glm::round(parcel.forward));
    const auto bedBack = [&](int cells) {
      const FlowPage* page = flow.find(flowPageOf(parcel.cell - step * cells));
      return page != nullptr ? page->ground.bed[indexInFlowPage(parcel.cell - step * cells)] : parcel.at.y;
    };
    parcel.lip = atHeight(xz(parcel.at), bedBack(0));
    if (const FlowPage* page = flow.find(flowPageOf(parcel.cell)))
      parcel.foam = page->water->foam[indexInFlowPage(parcel.cell)];
    // It leaves along the slope that it has come down. A single step at the edge is no slope.
    const float drop = std::clamp(std::min(bedBack(1) - bedBack(0), bedBack(2) - bedBack(1)), 0.0F, kBrinkDrop);
    parcel.velocity.y = -glm::length(parcel.velocity) * drop / (kFlowCell * glm::length(vec2(step)));
    parcels.push_back(parcel);
  }
  linkSideways(parcels);
  smoothAlongRow(parcels);
  smoothAlongRow(parcels);
  for (Parcel& parcel : parcels) parcel.launched = parcel.volume;
  return parcels;
}

void Falls::linkAbove(Row& older, const Row& younger) {
  for (Parcel& parcel : older.parcels) parcel.above = indexOfCell(younger.parcels, parcel.cell);
}

void Falls::part(Row& row, float seconds) {
  constexpr float kClosingSpeed = 1.1F;  // Metres a second at which each edge of a hole moves in.
  const auto isHoled = [](const Parcel& parcel) { return !parcel.landed && (parcel.struck || parcel.gap > kWhole); };
  if (std::ranges::none_of(row.parcels, isHoled)) return;
  for (Parcel& parcel : row.parcels) {
    if (!parcel.landed) parcel.gap = std::max(parcel.gap - kClosingSpeed * seconds, kWhole);
  }
  for (Parcel& parcel : row.parcels) {
    if (parcel.landed || !parcel.struck) continue;
    int nearest = kFarthestAlongRow;
    for (const Side side : {&Parcel::left, &Parcel::right}) {
      int struck = 0;
      walkRow(row.parcels, parcel, side, [&](Parcel& other) {
        other.gap = std::max(other.gap, kWhole / 4);
        struck += static_cast<int>(other.struck);
        return other.struck;
      });
      nearest = std::min(nearest, struck);
    }
    parcel.gap = std::max(parcel.gap, static_cast<float>(nearest + 1) * kFlowCell + kWhole / 4);
    parcel.churn = 1;
  }
  for (Parcel& parcel : row.parcels) {
    if (parcel.landed) continue;
    if (parcel.gap > 0 && parcel.volume > 0) lendToEdges(row.parcels, parcel);
    if (parcel.gap <= 0 && parcel.volume < parcel.launched) takeBackFromEdges(row.parcels, parcel);
  }
}

}  // namespace thaw::water
