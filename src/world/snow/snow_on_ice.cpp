#include "world/snow/snow_on_ice.hpp"

#include <algorithm>

#include "world/snow/snowpack.hpp"
#include "world/water/ice.hpp"
#include "world/water/waters.hpp"

namespace thaw::scene {

std::optional<float> SnowOnIce::topAt(vec2 point) const {
  const Ice& ice = scene_.waters().ice();
  if (ice.empty()) return {};
  const std::optional<water::IceSample> sample = ice.fixedAt(point);
  if (!sample || sample->thickness < water::kIceBearsSnowAt || scene_.bodyAt(point) == nullptr) return {};
  return sample->top;
}

bool SnowOnIce::matters() const { return hadIce_ || !scene_.waters().ice().empty(); }

bool SnowOnIce::isAfloat(vec2 point) const {
  return matters() && scene_.bodyAt(point) != nullptr && scene_.terrain().at(point).cover == 0;
}

const std::vector<SnowOnIce::Node>& SnowOnIce::nodesOf(const snow::Drifts& drifts) {
  constexpr int kSide = snow::Drifts::kSide;
  constexpr int kWidestShore = 12;  // Nodes.
  if (nodes_) return *nodes_;
  std::vector<Node>& nodes = nodes_.emplace();
  told_ = nextNode_ = 0;
  toldOfIce_.reset();
  std::vector<bool> listed(std::size_t{kSide} * kSide);
  const auto isBare = [&](int index) {
    return index >= kSide && index < kSide * (kSide - 1) && !listed[index] && drifts.sites()[index].cover < 1;
  };
  for (int index = 0; index < kSide * kSide; ++index) {
    if (!isBare(index) || scene_.bodyAt(drifts.pointOf(index)) == nullptr) continue;
    listed[index] = true;
    nodes.push_back({index, index});
  }
  std::size_t first = 0;
  for (int ring = 0; ring < kWidestShore; ++ring) {
    const std::size_t end = nodes.size();
    for (std::size_t i = std::exchange(first, end); i < end; ++i) {
      for (const int offset : {-1, 1, -kSide, kSide}) {
        const Node beside{nodes[i].index + offset, nodes[i].inWater};
        if (!isBare(beside.index)) continue;
        listed[beside.index] = true;
        nodes.push_back(beside);
      }
    }
  }
  return nodes;
}

void SnowOnIce::tellDrifts(snow::Drifts& drifts) {
  constexpr std::size_t kMostNodes = 8192;  // A wide lake is told of a part at a time.
  if (!matters()) return;
  const bool isFirst = !nodes_;
  const std::vector<Node>& nodes = nodesOf(drifts);
  const std::uint64_t ice = scene_.waters().ice().revision();
  if (told_ == 0 && std::exchange(toldOfIce_, ice) == ice) return;
  for (const std::size_t end = isFirst ? nodes.size() : std::min(told_ + kMostNodes, nodes.size()); told_ < end; ++told_)
    drifts.setIced(nodes[told_].index, topAt(drifts.pointOf(nodes[told_].inWater)).has_value());
  if (told_ == nodes.size()) told_ = 0;
}

bool SnowOnIce::isDue(const snow::Drifts& drifts, const snow::Pack& pack) {
  constexpr int kStepsBetweenRounds = 12;
  const Ice& ice = scene_.waters().ice();
  const bool hasSnow = drifts.weathered() || !pack.empty();
  hadIce_ = !ice.empty() || (hadIce_ && hasSnow && (roundOfIce_ || checkedIce_ != ice.revision()));
  if (!hadIce_) return false;
  steps_ = (steps_ + 1) % kStepsBetweenRounds;
  if (steps_ == 0) revision_ = ice.revision();
  if (!roundOfIce_ && hasSnow && (steps_ == 0 || ice.empty()) && checkedIce_ != ice.revision())
    roundOfIce_ = ice.revision();
  return roundOfIce_.has_value();
}

std::vector<SnowOnIce::Sunk> SnowOnIce::step(snow::Drifts& drifts, snow::Pack& pack) {
  constexpr std::size_t kNodesInStep = 512;
  constexpr float kNodeArea = snow::Drifts::kCell * snow::Drifts::kCell;
  std::vector<Sunk> sunk;
  const std::vector<Node>& nodes = nodesOf(drifts);
  for (const std::size_t end = std::min(nextNode_ + kNodesInStep, nodes.size()); nextNode_ < end; ++nextNode_) {
    const int index = nodes[nextNode_].index;
    if (!drifts.empty() && drifts.lifts()[index] != 0 && hasLostIce(drifts.pointOf(index))) lost_.push_back(index);
  }

  const auto mayBeAfloat = [&](const snow::Pack::Page& page) {
    const vec2 middle = (vec2(page.place) + 0.5F) * snow::kPackPageMetres;
    return page.range != vec2(0) && std::ranges::any_of(scene_.water(), [&](const WaterBody& body) {
             return body.open || glm::all(glm::lessThan(glm::abs(middle - body.centre), body.reach() + snow::kPackPageMetres));
           });
  };
  while (nextPage_ < pack.pages().size() && !mayBeAfloat(pack.pages()[nextPage_])) ++nextPage_;
  if (nextPage_ < pack.pages().size()) {
    vec2 at(0);
    const float volume = pack.flatten(pack.pages()[nextPage_++].place, [&](vec2 point) {
      if (!hasLostIce(point)) return false;
      at = point;
      return true;
    });
    if (volume != 0) sunk.push_back({at, volume});
  }
  if (nextNode_ < nodes.size() || nextPage_ < pack.pages().size()) return sunk;

  for (const int index : lost_) {
    if (!drifts.empty()) sunk.push_back({drifts.pointOf(index), scene_.snowpack().settledAt(drifts.pointOf(index)).depth * kNodeArea});
  }
  drifts.clearNodes(std::exchange(lost_, {}));
  nextNode_ = nextPage_ = 0;
  checkedIce_ = std::exchange(roundOfIce_, std::nullopt).value_or(0);
  return sunk;
}

}  // namespace thaw::scene
