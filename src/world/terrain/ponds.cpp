#include "world/terrain/ponds.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "world/terrain/cover.hpp"
#include "world/terrain/lake.hpp"

namespace thaw::scene {
namespace {

using glm::smoothstep;

/// A pond changes the ground this many metres from its shore.
constexpr float kPondReach = 9;
/// The shore strays from its oval by at most this share of the radius.
constexpr float kMostWobble = 0.2F;

/// How far above its level a pond's bank has risen, `shore` metres from the water.
float bankRise(float shore) { return 0.34F * (1 - std::exp(-shore / 0.9F)); }

/// The bank is wider for a large pond.
float bankWidth(const WaterBody& pond) { return 0.3F + 0.018F * std::max(pond.size.x, pond.size.y); }

/// Raises the ground again where a lower pond has cut into the bank of a higher one.
float withBanksWhole(float height, const std::vector<WaterBody>& water, vec2 point) {
  constexpr float kHighestRise = 0.15F;
  constexpr float kOuterSlope = 1.2F;
  constexpr float kFootWidth = 0.4F;
  float nearestShore = 1e9F;
  float whole = height;
  for (const WaterBody& pond : water) {
    if (!isDug(pond)) continue;
    const float shore = shoreDistance(pond, point);
    nearestShore = std::min(nearestShore, shore);
    if (shore <= 0) return height;
    const float rise = std::min(bankRise(shore), kHighestRise) - kOuterSlope * std::max(shore - bankWidth(pond), 0.0F);
    if (shore < kPondReach) whole = std::max(whole, pond.level + rise);
  }
  return glm::mix(height, whole, smoothstep(0.0F, kFootWidth, nearestShore));
}

}  // namespace

bool withinBank(const WaterBody& pond, vec2 point) {
  return pond.lake ? pond.lake->covers(point) : shoreDistance(pond, point) < bankWidth(pond);
}

float shoreDistance(const WaterBody& pond, vec2 point) {
  const vec2 radii = pond.size / 2.0F;
  const vec2 local = (point - pond.centre) / radii;
  const float reach = glm::length(local);
  const float wobble = reach < 3 ? 0.13F * noise(local * 1.3F + 7.0F, 31) + 0.03F * noise(local * 4.5F, 32) : 0;
  return (reach - 1 + wobble * std::min(reach, 1.0F)) * std::min(radii.x, radii.y);
}

bool pondReaches(const WaterBody& pond, const Region& region) {
  const vec2 radii = pond.size / 2.0F;
  const float reach = glm::length((glm::clamp(pond.centre, region.min, region.max) - pond.centre) / radii);
  return (reach - 1 - kMostWobble) * std::min(radii.x, radii.y) < kPondReach;
}

DugGround withPondsDug(float height, const std::vector<WaterBody>& water, vec2 point) {
  DugGround ground{height, 1e9F, 1};
  float earlierShore = 1e9F;
  for (const WaterBody& pond : water) {
    const float shore = isDug(pond) ? shoreDistance(pond, point) : kPondReach;
    if (shore >= kPondReach) continue;
    const float radius = std::min(pond.size.x, pond.size.y) / 2;
    const float bank = pond.level + bankRise(shore);
    const float inward = std::min(-shore / (0.8F * radius), 1.0F);
    const float basin = pond.level - pond.depth * glm::mix(inward * (2 - inward), smoothstep(0.0F, 1.0F, inward), 0.6F);
    const float dug = shore > 0 ? bank : basin + 0.1F * std::min(inward, 0.5F) * noise(point / 1.3F, 33);
    // The bank stays above the water for as far as the pond's surface is drawn.
    const float land = glm::mix(std::max(height, pond.level + 0.2F), height, smoothstep(6.0F, kPondReach, shore));
    const float kept = smoothstep(0.2F, 4.5F, shore);
    const float shaped = glm::mix(dug, land, kept);
    // The nearer pond shapes the ground, so that a bank never fills an earlier pond.
    const float share = shore <= 0 ? 1 : smoothstep(0.0F, shore, earlierShore);
    height = earlierShore <= 0 && shore <= 0 ? std::min(height, shaped) : glm::mix(height, shaped, share);
    earlierShore = std::min(earlierShore, shore);
    // Where a lower pond has cut the ground beneath this one's bank, it is no wetter for that.
    const float sunk = shore > 0 ? std::max(std::min(bank, shaped) - height, 0.0F) : 0;
    // Away from the water the snow returns, however low the ground lies.
    const float apart = 2 * smoothstep(1.5F, 4.0F, shore) + 4 * smoothstep(4.0F, 6.0F, shore);
    ground.shore = std::min(ground.shore, shoreAtLevel(height + sunk, pond.level) + apart);
    ground.kept = std::min(ground.kept, kept);
  }
  ground.height = water.size() > 1 ? withBanksWhole(height, water, point) : height;
  return ground;
}

}  // namespace thaw::scene
