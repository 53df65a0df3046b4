#include "effects/snow/pack/drifts.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/noise.hpp"
#include "base/workers.hpp"

namespace thaw::snow {
namespace {

constexpr int kNodesASide = Drifts::kSide;
constexpr std::size_t kNodes = std::size_t{kNodesASide} * kNodesASide;
constexpr int kTileNodes = 8;

/// The slope of the shadow behind a wall. Werner's 15° is a dune's; the drift of a fence is longer.
constexpr float kWallShadowSlope = 0.11F;
constexpr float kLandShadowSlope = 0.2F;
/// Metres. The wind goes round what is taller, and blows no more than this over a ridge.
constexpr float kTallestWall = 1.8F;
constexpr float kDeepestCornice = 1.2F;
/// At a transport of 1, the wind takes this many metres a second off open ground, and fills this share of a lee.
constexpr float kScourRate = 0.012F / 3600;
constexpr float kFillRate = 0.25F / 3600;
/// The share of the first snow that has sintered into a crust, which no wind lifts.
constexpr float kCrust = 0.45F;
constexpr float kDeepestSnowfall = 10;

using glm::max;
using glm::min;
#include "effects/snow/pack/weather.glsl"

/// The grid as the wind meets it: line after line, across the axis that is nearer to the wind.
class WindwardLines {
 public:
  explicit WindwardLines(vec2 wind)
      : axis_(std::abs(wind.x) > std::abs(wind.y) ? 0 : 1),
        reversed_(wind[axis_] < 0),
        skew_(wind[1 - axis_] / std::abs(wind[axis_])) {}

  /// The index of one node of a line.
  [[nodiscard]] int node(int line, int across) const {
    const int along = reversed_ ? kNodesASide - 1 - line : line;
    return axis_ == 0 ? across * kNodesASide + along : along * kNodesASide + across;
  }
  /// The metres that the wind travels from one line to the next.
  [[nodiscard]] float spacing() const { return Drifts::kCell * std::sqrt(1 + skew_ * skew_); }
  /// Carries a line's values on to the next line, and spreads `mixing` of each to either side.
  void advect(std::vector<float>& values, float mixing) const {
    const float moved = std::abs(skew_) * (1 - 2 * mixing);
    const float fromBefore = mixing + (skew_ > 0 ? moved : 0);
    const float fromAfter = mixing + (skew_ < 0 ? moved : 0);
    float before = values.front();
    for (std::size_t i = 0; i < values.size(); ++i) {
      const float own = values[i];
      values[i] += fromBefore * (before - own) + fromAfter * (values[std::min(i + 1, values.size() - 1)] - own);
      before = own;
    }
  }

 private:
  int axis_;
  bool reversed_;
  float skew_;
};

/// A binomial blur of three nodes along each axis.
void soften(std::vector<float>& values) {
  std::vector<float> before(kNodes);
  for (const std::size_t stride : {1, kNodesASide}) {
    before.swap(values);
    std::copy_n(before.begin(), stride, values.begin());
    std::copy_n(before.rbegin(), stride, values.rbegin());
    for (std::size_t i = stride; i < kNodes - stride; ++i)
      values[i] = (before[i - stride] + 2 * before[i] + before[i + stride]) / 4;
  }
}

/// The weather fades out towards the edge of the grid, so that the snow there meets the snow beyond.
float shareFromEdge(int index) {
  constexpr float kFadeNodes = 30;
  const ivec2 node(index % kNodesASide, index / kNodesASide);
  const ivec2 inset = glm::min(node, kNodesASide - 1 - node);
  return glm::smoothstep(2.0F, kFadeNodes, static_cast<float>(std::min(inset.x, inset.y)));
}

Drifts::Relief joined(const Drifts::Relief& a, const Drifts::Relief& b) {
  return {{std::min(a.range.x, b.range.x), std::max(a.range.y, b.range.y)}, std::max(a.bend, b.bend)};
}

}  // namespace

float holeFillingRate(const Storm& storm) {
  constexpr float kSnowfallThatFills = 0.2F;  // Metres. Flakes blow and roll into a hole from all round it.
  return storm.snowfall / kSnowfallThatFills + storm.transport * kFillRate;
}

void Drifts::setSites(std::vector<Site> sites, float depth) {
  sites_ = std::move(sites);
  depth_ = depth;
  exposures_.clear();
}

void Drifts::castShadows(vec2 wind) {
  constexpr float kMixing = 0.1F;
  constexpr float kBankOfWall = 0.3F;
  constexpr float kTallestBank = 0.9F;
  wind_ = wind;
  const WindwardLines lines(wind);
  for (std::vector<float>* values : {&lee_, &bank_, &sky_}) values->resize(kNodes);
  std::vector<float> wake(kNodesASide);
  std::vector<float> shadow(kNodesASide, -1e6F);
  for (int line = 0; line < kNodesASide; ++line) {
    lines.advect(wake, kMixing);
    lines.advect(shadow, 0);
    for (int across = 0; across < kNodesASide; ++across) {
      const int index = lines.node(line, across);
      const Site& site = sites_[index];
      shadow[across] = min(windShadow(shadow[across], site.height, kLandShadowSlope, lines.spacing()),
                           site.height + kDeepestCornice);
      if (site.room == 0) wake[across] = 0;
      lee_[index] = std::max(wake[across], (shadow[across] - site.height) / 2);
      wake[across] = windShadow(wake[across], min(site.wall, kTallestWall), kWallShadowSlope, lines.spacing());
      bank_[index] = kBankOfWall * std::min(site.wall, kTallestBank);
      sky_[index] = site.sky;
    }
  }
  for (std::vector<float>* values : {&lee_, &bank_, &bank_, &bank_, &sky_}) soften(*values);
  for (std::size_t index = 0; index < kNodes; ++index) bank_[index] += sites_[index].foot;
  exposures_.resize(kNodes);
  onWorkers(kNodesASide, 2, [&](std::size_t row) {
    const int first = static_cast<int>(row) * kNodesASide;
    for (int index = first; index < first + kNodesASide; ++index) exposures_[index] = exposureAt(index);
  });
}

Drifts::Exposure Drifts::exposureAt(int index) const {
  constexpr float kLeeFilled = 0.75F;
  constexpr float kShelteringLee = 0.12F;
  constexpr vec2 kStreakMetres{2.6F, 11};
  const vec2 point = pointOf(index);
  const float streak = noise(vec2(point.x * wind_.y - point.y * wind_.x, glm::dot(point, wind_)) / kStreakMetres, 62);
  const float inField = shareFromEdge(index);
  const float covered = sites_[index].cover * inField;
  const float share = sites_[index].iced ? inField : covered;
  const float drift =
      (kLeeFilled * lee_[index] * glm::mix(0.15F, 1.0F, sky_[index]) + bank_[index]) * (1 + 0.3F * streak);
  const float room = sites_[index].room;
  const float exposed = 1 - glm::smoothstep(0.0F, kShelteringLee, drift);
  return {std::min(drift, room) * share, exposed * (1 - streak) * share, sky_[index] * share,
          (1 - kCrust) * depth_ * covered * (1 - 0.5F * std::max(streak, 0.0F))};
}

void Drifts::setIced(int index, bool iced) {
  if (std::exchange(sites_[index].iced, iced) != iced && !exposures_.empty()) exposures_[index] = exposureAt(index);
}

void Drifts::setNodes(const std::vector<std::pair<int, float>>& lifts) {
  if (lifts.empty() || empty()) return;
  for (const auto& [index, lift] : lifts) lifts_[index] = lift;
  finishChange();
}

void Drifts::settle(vec2 wind) {
  // These are shares of what a long storm leaves, for each metre of the snow's depth up to the deepest.
  constexpr float kDriftOfDepth = 1.1F;
  constexpr float kBankOfDepth = 3.5F;
  constexpr float kDeepest = 0.3F;
  constexpr float kThinnedByRoof = 0.75F;
  for (Site& site : sites_) site.iced = false;
  castShadows(wind);
  std::vector<float> lifts(kNodes);
  for (int index = 0; index < std::ssize(lifts); ++index) {
    const Exposure& exposure = exposures_[index];
    const float share = sites_[index].cover * shareFromEdge(index);
    const float roofed = share - exposure.catches;
    const float bank = std::min(bank_[index], sites_[index].room) * share;
    lifts[index] = std::min(depth_, kDeepest) * (kDriftOfDepth * exposure.lee + kBankOfDepth * bank) -
                   kThinnedByRoof * depth_ * roofed;
  }
  setLifts(std::move(lifts));
  weathered_ = false;
}

void Drifts::step(const Storm& storm, float seconds, const std::function<void()>& needSites) {
  constexpr float kLeastChange = 0.003F;  // Metres.
  constexpr int kLinesPerStep = 64;
  saved_.fallen += storm.snowfall * seconds;
  saved_.blown += storm.transport * seconds;
  if (!sweep_ && saved_.fallen + saved_.blown * kFillRate < kLeastChange) return;
  if (!sweep_) {
    needSites();
    beginSweep(std::exchange(saved_, {}), storm.wind);
  }
  if (exposures_.empty()) castShadows(wind_);
  for (int line = 0; line < kLinesPerStep; ++line) sweepLine(*sweep_);
  if (sweep_->line < kNodesASide) return;
  sweep_.reset();
  finishChange();
}

void Drifts::beginSweep(Sweep weather, vec2 wind) {
  constexpr float kFetch = 60;  // The metres of open ground that the wind has crossed when it comes to the grid.
  if (exposures_.empty() || wind != wind_) castShadows(wind);
  lifts_.resize(kNodes);
  Sweep& sweep = sweep_.emplace(std::move(weather));
  sweep.fallen = std::clamp(kDeepestSnowfall - openLift_, 0.0F, sweep.fallen);
  const float scoured = std::min(sweep.blown * kScourRate, openLift_ + sweep.fallen + (1 - kCrust) * depth_);
  openLift_ += sweep.fallen - scoured;
  blown_ += sweep.blown;
  sweep.carried.assign(kNodesASide, std::max(scoured, 0.0F) * kFetch / kCell);
}

Drifts::Past Drifts::past() const { return weathered_ ? Past{corner_, lifts_, openLift_, blown_} : Past(); }

void Drifts::resume(const Past& past, vec2 wind) {
  if (past.lifts.empty()) return;
  beginSweep({std::max(past.openLift + past.blown * kScourRate, 0.0F), past.blown}, wind);
  for (Sweep sweep = std::exchange(sweep_, std::nullopt).value_or(Sweep()); sweep.line < kNodesASide;) sweepLine(sweep);
  const ivec2 shift(glm::round((corner_ - past.corner) / kCell));
  for (int index = 0; index < std::ssize(lifts_); ++index) {
    const ivec2 node = ivec2(index % kNodesASide, index / kNodesASide) + shift;
    if (node != glm::clamp(node, 0, kNodesASide - 1)) continue;
    const int old = node.y * kNodesASide + node.x;
    lifts_[index] = glm::mix(lifts_[index], past.lifts[old], shareFromEdge(old) * shareFromEdge(index));
  }
  finishChange();
}

void Drifts::sweepLine(Sweep& sweep) {
  const WindwardLines lines(wind_);
  const float scoured = sweep.blown * kScourRate;
  const float filled = 1 - std::exp(-sweep.blown * kFillRate);
  const float level = std::max(openLift_, 0.0F);
  lines.advect(sweep.carried, 0.2F);
  for (int across = 0; across < kNodesASide; ++across) {
    const int index = lines.node(sweep.line, across);
    const Exposure& exposure = exposures_[index];
    const float lift = afterSnowfall(lifts_[index], sweep.fallen, exposure.catches);
    const float room = min(exposure.lee + level * exposure.catches - lift, exposure.lee);
    const float dropped =
        windExchange(room, filled, sweep.carried[across], scoured * exposure.scour, lift + exposure.deepestScour);
    lifts_[index] = lift + dropped;
    sweep.carried[across] -= dropped;
  }
  ++sweep.line;
}

void Drifts::setLifts(std::vector<float> lifts) {
  lifts_ = std::move(lifts);
  sweep_.reset();
  openLift_ = blown_ = 0;
  if (!lifts_.empty()) {
    // Most of any field is open ground.
    std::vector<float> some;
    for (std::size_t i = 0; i < kNodes; i += kNodesASide / 4 + 1) some.push_back(lifts_[i]);
    std::ranges::nth_element(some, some.begin() + std::ssize(some) / 2);
    openLift_ = some[some.size() / 2];
  }
  finishChange();
}

void Drifts::clear() {
  if (!empty()) setLifts({});
  weathered_ = false;
}

void Drifts::finishChange() {
  ++revision_;
  weathered_ = true;
  reliefs_.clear();
  if (lifts_.empty()) return;
  int tiles = kNodesASide / kTileNodes;
  std::vector<Relief>& finest = reliefs_.emplace_back(static_cast<std::size_t>(tiles) * tiles);
  for (int row = 0; row < tiles; ++row) {
    // The columns of a row of tiles are reduced first, which takes only SIMD loops.
    std::array<float, kNodesASide> least;
    std::array<float, kNodesASide> greatest;
    std::array<float, kNodesASide> bend{};
    least.fill(INFINITY);
    greatest.fill(-INFINITY);
    for (int z = std::max(row * kTileNodes, 1); z <= std::min((row + 1) * kTileNodes, kNodesASide - 2); ++z) {
      const float* lift = &lifts_[static_cast<std::size_t>(z) * kNodesASide];
      for (int x = 0; x < kNodesASide; ++x) {
        const float own = lift[x];
        const float off = std::abs(own - (lift[x - 1] + lift[x + 1]) / 2) +
                          std::abs(own - (lift[x - kNodesASide] + lift[x + kNodesASide]) / 2);
        least[x] = own < least[x] ? own : least[x];
        greatest[x] = own > greatest[x] ? own : greatest[x];
        bend[x] = off > bend[x] ? off : bend[x];
      }
    }
    for (int column = 0; column < tiles; ++column) {
      Relief tile{{INFINITY, -INFINITY}};
      for (int x = column * kTileNodes; x <= std::min((column + 1) * kTileNodes, kNodesASide - 1); ++x)
        tile = joined(tile, {{least[x], greatest[x]}, bend[x]});
      finest[row * tiles + column] = tile;
    }
  }
  for (; tiles > 1; tiles /= 2) {
    std::vector<Relief> coarser(reliefs_.back().size() / 4, Relief{{INFINITY, -INFINITY}});
    for (int i = 0; i < tiles * tiles; ++i) {
      Relief& wider = coarser[i / tiles / 2 * (tiles / 2) + i % tiles / 2];
      wider = joined(wider, reliefs_.back()[i]);
    }
    reliefs_.push_back(std::move(coarser));
  }
}

float Drifts::liftAt(vec2 point) const { return valueAt(lifts_, point, 0); }

float Drifts::skyAt(vec2 point) const { return valueAt(sky_, point, 1); }

float Drifts::valueAt(const std::vector<float>& values, vec2 point, float outside) const {
  const vec2 node = (point - corner_) / kCell;
  if (values.empty() || !(node.x >= 0 && node.y >= 0 && node.x < kSide - 1 && node.y < kSide - 1)) return outside;
  const float* first = &values[static_cast<std::size_t>(node.y) * kSide + static_cast<std::size_t>(node.x)];
  const vec2 share = glm::fract(node);
  return glm::mix(glm::mix(first[0], first[1], share.x), glm::mix(first[kSide], first[kSide + 1], share.x), share.y);
}

Drifts::Relief Drifts::reliefIn(const Region& region) const {
  constexpr float kLastTile = float{kNodesASide} / kTileNodes - 1;
  const vec2 min = (region.min - corner_) / (kCell * kTileNodes);
  const vec2 max = (region.max - corner_) / (kCell * kTileNodes);
  if (reliefs_.empty() || max.x < 0 || max.y < 0 || min.x > kLastTile + 1 || min.y > kLastTile + 1) return {};
  ivec2 first(glm::clamp(min, 0.0F, kLastTile));
  ivec2 last(glm::clamp(max, 0.0F, kLastTile));
  std::size_t level = 0;
  for (; std::max(last.x - first.x, last.y - first.y) > 2; ++level) {
    first /= 2;
    last /= 2;
  }
  Relief relief{{INFINITY, -INFINITY}};
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x)
      relief = joined(relief, reliefs_[level][z * ((kNodesASide / kTileNodes) >> level) + x]);
  }
  return relief;
}

}  // namespace thaw::snow
