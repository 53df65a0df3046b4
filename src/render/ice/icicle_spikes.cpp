#include "render/ice/icicle_spikes.hpp"

#include <algorithm>

#include "base/noise.hpp"
#include "effects/water/flow/icicles.hpp"
#include "render/ice/constants.hpp"

namespace thaw::render {
namespace {

std::vector<std::uint32_t> spikeIndices() {
  constexpr std::uint32_t kRing = kIcicleSides + 1;
  std::vector<std::uint32_t> indices;
  for (std::uint32_t at = 0; at < (kIcicleRings - 1) * kRing; ++at) {
    if (at % kRing < kIcicleSides)
      indices.insert(indices.end(), {at, at + 1, at + kRing, at + kRing, at + 1, at + kRing + 1});
  }
  return indices;
}

/// All of a cluster grows with its icicle, so no spike appears suddenly.
void addCluster(std::vector<IcicleSpikes::Spike>& spikes, const water::Icicles::Icicle& icicle) {
  constexpr int kSpikesOfTrickle = 3;
  constexpr int kSpikesOfEdge = 9;        // Spray wets the side of a curtain, so ice builds out from it in tiers.
  constexpr float kSpreadOfEdge = 0.13F;  // These are shares of its length.
  constexpr float kLowestTier = 0.85F;
  constexpr float kThrow = 0.42F;     // Water that has fallen one metre has gone this far forward.
  constexpr float kMoundFrom = 0.3F;  // Metres of length.
  const water::Icicles::Brink& brink = icicle.brink;
  Random random(hashBits(static_cast<std::uint32_t>(brink.cell.x)) + static_cast<std::uint32_t>(brink.cell.y));
  const float longest = icicle.length();
  const float drop = std::max(brink.lip.y - brink.foot.y, water::kBrinkDrop);
  const vec3 forward = atHeight(brink.forward, 0);
  const vec3 sideways(-forward.z, 0, forward.x);
  const float run = glm::distance(xz(brink.foot), xz(brink.lip));
  // It hangs clear of a face that is not sheer.
  const auto below = [&](float down) {
    return brink.lip + forward * std::max(run * down / drop, brink.isEdge ? kThrow * std::sqrt(down) : 0) -
           vec3(0, down, 0);
  };
  const float spread = water::kFlowCell / 2 + (brink.isEdge ? kSpreadOfEdge * longest : 0);
  const int count = brink.isEdge ? kSpikesOfEdge : kSpikesOfTrickle;
  for (int i = 0; i < count; ++i) {
    const float tier = i < kSpikesOfTrickle ? 0 : kLowestTier * longest * random.between(0.1F, 1);
    const float length = std::min(longest * (i == 0 ? 1 : random.between(0.25F, 0.7F)), drop - tier);
    const float radius = water::Icicles::kSlenderness * length * random.between(1.1F, 1.7F);
    const float aside = random.around(spread);
    const vec3 root = below(tier + radius) + sideways * aside + forward * (radius * random.between(0.5F, 1.5F));
    const vec3 anchor = below(std::max(tier - 2 * radius, 0.0F)) + sideways * (0.7F * aside) - forward * radius;
    const vec3 tip = root + forward * (0.6F * run * length / drop) - vec3(0, length, 0);
    spikes.push_back({{root, radius}, {tip, random.between(0, kNoisePeriod)}, {anchor + vec3(0, radius / 2, 0), 0}});
  }
  if (longest <= kMoundFrom) return;
  const float height = (longest - kMoundFrom) * random.between(0.3F, 0.6F);
  const vec3 foot = below(drop + 0.2F * height) + sideways * random.around(spread);
  spikes.push_back({{foot, 0.5F * height}, {foot + vec3(0, height, 0), random.between(0, kNoisePeriod)}, {foot, 0}});
}

}  // namespace

IcicleSpikes::IcicleSpikes() {
  indices_.upload(spikeIndices());
  array_.attachInstances(0, spikes_, sizeof(Spike), 0);
  array_.attachIndices(indices_);
}

void IcicleSpikes::draw(gl::Device& device, const gl::Target& target, const water::Icicles& icicles, const View& view,
                        const gl::Inputs& surroundings) {
  std::vector<Spike> spikes;
  for (const auto& entry : icicles.all()) {
    const water::Icicles::Icicle& icicle = entry.second;
    const float reach = 2 * icicle.length();
    Box bounds{icicle.brink.lip, icicle.brink.lip};
    bounds.add(icicle.brink.foot);
    if (reach > 0 && view.sees({bounds.min - reach, bounds.max + reach})) addCluster(spikes, icicle);
  }
  if (spikes.empty()) return;
  spikes_.upload(spikes);
  gl::Pass(device, view.mirrored() ? "reflection" : "icicles", target, {.depth = gl::Depth::Write})
      .read(surroundings)
      .use({"render/ice/icicle.vert", "render/ice/icicle.frag"})
      .drawIndexed(array_, 0, indices_.bytes() / sizeof(std::uint32_t), spikes.size());
}

}  // namespace thaw::render
