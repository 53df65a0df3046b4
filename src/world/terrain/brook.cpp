#include "world/terrain/brook.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "world/terrain/cover.hpp"

namespace thaw::scene {
namespace {

using glm::smoothstep;

/// A place on a channel's middle line.
struct Station {
  vec2 at;
  float level;  ///< About where the water will stand.
  float depth;
  float halfWidth;
};

/// The middle of the fall's lip, which faces +Z.
constexpr vec2 kLip{8.1F, -11.5F};

constexpr auto kAboveFall = std::to_array<Station>({{{9.55F, -14.5F}, 3.8F, 0.24F, 0.5F},
                                                    {{9.3F, -13.95F}, 3.76F, 0.13F, 0.42F},
                                                    {{8.85F, -13.45F}, 3.36F, 0.16F, 0.46F},
                                                    {{8.7F, -13}, 3.26F, 0.13F, 0.46F},
                                                    {{8.3F, -12.45F}, 2.8F, 0.3F, 0.7F},
                                                    {{8.1F, -11.8F}, 2.78F, 0.16F, 0.68F},
                                                    {{8.1F, -10.8F}, 2.76F, 0.16F, 0.68F}});
constexpr auto kBelowFall = std::to_array<Station>({{{8.15F, -11.2F}, 0.5F, 0.24F, 1},
                                                    {{8, -10.4F}, 0.5F, 0.28F, 1.15F},
                                                    {{7, -9.55F}, 0.47F, 0.14F, 0.66F},
                                                    {{6.3F, -9.15F}, 0.3F, 0.14F, 0.62F},
                                                    {{5.6F, -8.55F}, 0.15F, 0.13F, 0.68F},
                                                    {{5.1F, -7.8F}, 0.02F, 0.16F, 0.85F},
                                                    {{4.9F, -7.1F}, 0, 0.2F, 0.9F}});
/// Its levels are above the pond's. The sill at the second station passes the valley's spring at the pond's own level.
constexpr auto kOutlet = std::to_array<Station>({{{10.2F, 0.9F}, 0, 0.24F, 0.8F},
                                                 {{11.5F, 1.2F}, 0, 0.215F, 0.6F},
                                                 {{12.7F, 1}, -0.14F, 0.16F, 0.5F},
                                                 {{13.8F, 1.6F}, -0.24F, 0.16F, 0.5F},
                                                 {{14.6F, 2.6F}, -0.32F, 0.2F, 0.55F}});

/// How a point lies to a channel.
struct Beside {
  float distance = 1e9F;  ///< From the middle line.
  float level = 0;
  float depth = 0;
  float halfWidth = 0;
};

/// The nearer stretches of the channel count for far more than the others, so the result is smooth inside a bend.
Beside beside(std::span<const Station> channel, vec2 point) {
  constexpr float kBlend = 0.1F;  // Square metres.
  float nearest = 1e9F;
  vec4 sum(0);
  for (std::size_t i = 1; i < channel.size(); ++i) {
    const Station& from = channel[i - 1];
    const Station& to = channel[i];
    const vec2 along = to.at - from.at;
    const float share = glm::clamp(glm::dot(point - from.at, along) / glm::dot(along, along), 0.0F, 1.0F);
    const float distance = glm::distance(point, from.at + share * along);
    const float closeness = 1 / (distance * distance + kBlend);
    nearest = std::min(nearest, distance);
    sum += glm::mix(vec4(from.level, from.depth, from.halfWidth, 1), vec4(to.level, to.depth, to.halfWidth, 1), share) *
           (closeness * closeness * closeness * closeness);
  }
  return {nearest, sum.x / sum.w, sum.y / sum.w, sum.z / sum.w};
}

/// Shapes a stony bed and its rounded banks. A bank may raise the ground by the share `embanked` of what it lacks.
DugGround withChannel(DugGround ground, const Beside& channel, vec2 point, float embanked) {
  constexpr float kBankReach = 1.9F;
  constexpr float kBankHeight = 0.36F;
  constexpr float kBankRounding = 0.55F;
  constexpr float kEdgeWobble = 0.11F;
  constexpr float kStoneHeight = 0.045F;
  constexpr float kStonesPerMetre = 2.7F;
  if (channel.distance > channel.halfWidth + kBankReach + kEdgeWobble) return ground;
  const float out = channel.distance - channel.halfWidth + kEdgeWobble * noise(point * 1.3F, 51);
  const float across = std::max(1 + out / channel.halfWidth, 0.0F);
  const float stones = kStoneHeight * noise(point * kStonesPerMetre, 52);
  const float profile = channel.level + (out > 0 ? kBankHeight * (1 - std::exp(-out / kBankRounding))
                                                 : (stones - channel.depth) * (1 - across * across * across));
  const float kept = smoothstep(0.4F, kBankReach, out);
  const float change = (profile - ground.height) * (1 - kept);
  // The snow hangs further over running water than over a pond.
  constexpr float kOverhang = 0.05F;
  const float shore = shoreAtLevel(profile + kOverhang, channel.level) + 2 * smoothstep(0.3F, 1.0F, out);
  return {ground.height + (change > 0 ? embanked * change : change), std::min(ground.shore, shore),
          std::min(ground.kept, kept)};
}

/// The share of the crag's height that the ground has. It drops sheer at the fall, and elsewhere in two steps.
float cragShare(vec2 point) {
  constexpr vec2 kMiddle{9.6F, -13.4F};
  constexpr vec2 kRadii{3.1F, 2.7F};
  constexpr float kFaceWidth = 0.22F;
  constexpr float kFootWidth = 0.9F;
  constexpr float kEastFootWidth = 4;
  const float fromFall = glm::distance(point, kLip);
  const float rugged = smoothstep(1.0F, 2.4F, fromFall);
  const float front = kLip.y - 0.3F * rugged;
  const float out = std::max((glm::length((point - kMiddle) / kRadii) - 1) * kRadii.y, point.y - front) +
                    0.3F * rugged * noise(point / 1.4F, 53);
  const float foot = glm::mix(kFootWidth, kEastFootWidth, smoothstep(12.5F, 15.0F, point.x));
  const float stepped = 0.5F * smoothstep(0.3F * foot, 0.0F, out) + 0.5F * smoothstep(foot, 0.55F * foot, out);
  return glm::mix(smoothstep(kFaceWidth, 0.0F, out), stepped, rugged);
}

/// The top of the crag, which rises away from the fall.
DugGround cragTop(vec2 point) {
  const float height = 3.05F + 1.15F * smoothstep(0.0F, -3.4F, point.y - kLip.y) -
                       0.9F * smoothstep(2.0F, 6.0F, point.x - kLip.x) + 0.14F * noise(point / 1.6F, 54);
  return withChannel({height, 1, 0}, beside(kAboveFall, point), point, 1);
}

/// The level of the pond whose shore is at a point, if there is one.
std::optional<float> pondLevelBy(const std::vector<WaterBody>& water, vec2 point) {
  constexpr float kNearby = 1.2F;
  for (const WaterBody& pond : water) {
    if (isDug(pond) && std::abs(shoreDistance(pond, point)) < kNearby) return pond.level;
  }
  return {};
}

}  // namespace

DugGround withBrook(DugGround ground, const std::vector<WaterBody>& water, vec2 point) {
  const auto holds = [&](const Region& region) { return glm::clamp(point, region.min, region.max) == point; };
  if (std::ranges::none_of(kBrookRegions, holds)) return ground;
  // Nothing is heaped up in a pond.
  float ashore = 1;
  for (const WaterBody& pond : water) {
    if (isDug(pond)) ashore = std::min(ashore, smoothstep(0.0F, 1.2F, shoreDistance(pond, point)));
  }
  if (holds(kBrookRegions[1])) {
    const std::optional<float> level = pondLevelBy(water, kOutlet[1].at);
    Beside outlet = beside(kOutlet, point);
    outlet.level += level.value_or(0);
    return level ? withChannel(ground, outlet, point, ashore) : ground;
  }

  Beside run = beside(kBelowFall, point);
  run.level = std::max(run.level, pondLevelBy(water, kBelowFall.back().at).value_or(run.level));
  ground = withChannel(ground, run, point, ashore);
  const float share = cragShare(point) * ashore;
  if (share <= 0) return ground;
  const DugGround top = cragTop(point);
  const float shore = glm::mix(std::min(ground.shore, 1.0F), top.shore, share);
  return {glm::mix(ground.height, top.height, share), shore, ground.kept * (1 - share)};
}

}  // namespace thaw::scene
