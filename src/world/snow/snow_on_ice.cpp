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

void SnowOnIce::forgetSites() {
  nodes_.reset();
  toldOfIce_.reset();
  told_ = nextNode_ = 0;
  lost_.clear();
}

const std::vector<SnowOnIce::Node>& SnowOnIce::nodesOf(const snow::Drifts& drifts) {
  constexpr int kSide = snow::Drifts::kSide;
  constexpr int kWidestShore = 12;  // Nodes.
  if (nodes_) return *nodes_;
  std::vector<Node>& nodes = nodes_.emplace();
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
  if (!matters() && !toldOfIce_) return;
  const bool isFirst = !toldOfIce_ || scene_.waters().ice().empty();
  const std::vector<Node>& nodes = nodesOf(drifts);
  const std::uint64_t ice = scene_.waters().ice().revision();
  if (isFirst) told_ = 0;
  if (told_ == 0 && std::exchange(toldOfIce_, ice) == ice) return;
  for (const std::size_t end = isFirst ? nodes.size() : std::min(told_ + kMostNodes, nodes.size()); told_ < end;
       ++told_)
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

bool SnowOnIce::mayHaveLostIce(ivec2 place) const {
  constexpr int kProbes = 6;  // Along each side. A hole that falls between them keeps its snow until it grows.
  if (scene_.waters().ice().empty()) return true;
  for (int probe = 0; probe < kProbes * kProbes; ++probe) {
    const vec2 inPage = (vec2(probe % kProbes, probe / kProbes) + 0.5F) / float{kProbes};
    if (hasLostIce((vec2(place) + inPage) * snow::kPackPageMetres)) return true;
  }
  return false;
}

void SnowOnIce::sinkNextPage(snow::Pack& pack) {
  const auto mayBeAfloat = [&](const snow::Pack::Page& page) {
    const vec2 middle = (vec2(page.place) + 0.5F) * snow::kPackPageMetres;
    return page.range != vec2(0) && std::ranges::any_of(scene_.water(), [&](const WaterBody& body) {
             return body.open ||
                    glm::all(glm::lessThan(glm::abs(middle - body.centre), body.reach() + snow::kPackPageMetres));
           });
  };
  while (nextPage_ < pack.pages().size() && !mayBeAfloat(pack.pages()[nextPage_])) ++nextPage_;
  if (nextPage_ >= pack.pages().size()) return;
  const ivec2 place = pack.pages()[nextPage_++].place;
  if (!mayHaveLostIce(place)) return;
  vec2 at(0);
  const float volume = pack.flatten(place, [&](vec2 point) {
    if (!hasLostIce(point)) return false;
    at = point;
    return true;
  });
  if (volume != 0) sunk_.push_back({at, volume});
}

// The shore beside a lost node goes back to the share of the snow that it would have caught without ice.
void SnowOnIce::sinkLostNodes(snow::Drifts& drifts) {
  constexpr float kNodeArea = snow::Drifts::kCell * snow::Drifts::kCell;
  if (lost_.empty() || drifts.empty()) return lost_.clear();
  const auto depthAt = [&](int index) { return scene_.snowpack().settledAt(drifts.pointOf(index)).depth; };
  std::vector<std::pair<int, float>> lifts;
  const std::size_t first = sunk_.size();
  for (const Node& node : nodesOf(drifts)) {
    if (!std::ranges::binary_search(lost_, node.inWater) || drifts.lifts()[node.index] <= 0) continue;
    lifts.emplace_back(node.index, drifts.lifts()[node.index] * drifts.sites()[node.index].cover);
    sunk_.push_back({drifts.pointOf(node.inWater), depthAt(node.index) * kNodeArea});
  }
  drifts.setNodes(lifts);
  for (std::size_t i = 0; i < lifts.size(); ++i) sunk_[first + i].volume -= depthAt(lifts[i].first) * kNodeArea;
  lost_.clear();
}

void SnowOnIce::step(snow::Drifts& drifts, snow::Pack& pack) {
  constexpr std::size_t kNodesInStep = 512;
  const std::vector<Node>& nodes = nodesOf(drifts);
  for (const std::size_t end = std::min(nextNode_ + kNodesInStep, nodes.size()); nextNode_ < end; ++nextNode_) {
    const Node& node = nodes[nextNode_];
    const bool hasSnow = node.index == node.inWater && !drifts.empty() && drifts.lifts()[node.index] > 0;
    if (hasSnow && hasLostIce(drifts.pointOf(node.index))) lost_.push_back(node.index);
  }
  sinkNextPage(pack);
  if (nextNode_ < nodes.size() || nextPage_ < pack.pages().size()) return;
  sinkLostNodes(drifts);
  nextNode_ = nextPage_ = 0;
  checkedIce_ = std::exchange(roundOfIce_, std::nullopt).value_or(0);
}

}  // namespace thaw::scene
