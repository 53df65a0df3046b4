#include "world/files/scatter.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/noise.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::scene::file {
namespace {

/// A point of a jittered sunflower spiral, which looks uneven and yet never puts two points in one place.
vec2 spiralPoint(const Scatter& scatter, int index, int total, Random& random) {
  const float share = (static_cast<float>(index) + random.between(0.1F, 0.9F)) / static_cast<float>(total);
  const float angle = 2.4F * static_cast<float>(index) + random.around(1.6F / std::sqrt(static_cast<float>(index + 1)));
  return headingVector(angle) * scatter.size / 2.0F * std::sqrt(glm::mix(scatter.hole * scatter.hole, 1.0F, share));
}

}  // namespace

std::vector<ObjectSpec> strew(const ObjectSpec& original, const Scatter& scatter, std::span<const WaterBody> water) {
  const vec2 middle = placeOf(original);
  Random random(original.seed + static_cast<std::uint32_t>(std::lround(middle.x * 131 + middle.y * 7919)));
  std::vector<vec2> clumps(scatter.clumps);
  for (int i = 0; i < scatter.clumps; ++i) clumps[i] = spiralPoint(scatter, i, scatter.clumps, random);
  std::vector<ObjectSpec> copies;
  for (int i = 0; i < scatter.count; ++i) {
    vec2 offset = spiralPoint(scatter, i, scatter.count, random);
    if (!clumps.empty()) {
      const vec2 nearest = std::ranges::min(clumps, {}, [&](vec2 clump) { return glm::distance(clump, offset); });
      offset = glm::mix(nearest, offset, random.between(0.25F, 0.6F));
    }
    ObjectSpec copy = movedBy(original, offset);
    // On a path, the turn about Y is on top of the path's heading, so a random one would make the copy go sideways.
    if (const float turn = std::round(random.between(0, 360)); copy.path.empty()) copy.rotation.y = turn;
    copy.scale *= random.between(scatter.scale.x, scatter.scale.y);
    copy.seed += i % scatter.variants;
    if (!copy.name.empty()) copy.name += fmt::format("-{}", i + 1);
    const auto wet = [&](const WaterBody& pond) { return isDug(pond) && shoreDistance(pond, copy.at) < 0; };
    if (copy.position || !copy.path.empty() || std::ranges::none_of(water, wet)) copies.push_back(std::move(copy));
  }
  return copies;
}

}  // namespace thaw::scene::file
