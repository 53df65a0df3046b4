#include "world/water/erosion.hpp"

#include <algorithm>

namespace thaw::scene {
namespace {

/// Loose snow stays where the water is slower than this, in metres a second.
constexpr float kScouringSpeed = 0.25F;
/// The metres a second that it loses, for each metre a second more.
constexpr float kScourRate = 0.22F;
/// Thinner water scours less, in proportion.
constexpr float kScouringDepth = 0.01F;
constexpr float kThinnestPile = 0.004F;
constexpr float kLumpRadius = 0.17F;
/// The volume of a lump, in cubic metres, unless there are too many to tear one by one.
constexpr float kLump = 0.0004F;
constexpr float kMostLumps = 12;

struct Scoured {
  vec3 at;
  vec2 velocity;
  float volumeSoFar;  ///< With that of all the cells before it.
};

}  // namespace

void washSnowAway(water::Flow& flow, Snowpack& snowpack, float seconds, Random& random, Contacts& contacts) {
  std::vector<Scoured> cells;
  float total = 0;
  for (const water::FlowPage* page : flow.stepped()) {
    if (snowpack.pack().rangeIn(page->region()).value_or(vec2(0)).y < kThinnestPile) continue;
    for (int i = 0; i < water::kFlowPageCells; ++i) {
      const vec2 velocity(page->water->velocityX[i], page->water->velocityZ[i]);
      const float excess = glm::length(velocity) - kScouringSpeed;
      if (excess <= 0 || snowpack.pack().liftAt(page->pointOf(i)) < kThinnestPile) continue;
      total += kScourRate * excess * std::min(page->liquid(i) / kScouringDepth, 1.0F) * seconds * water::kFlowCellArea;
      cells.push_back({atHeight(page->pointOf(i), page->ground.bed[i] + page->water->depth[i]), velocity, total});
    }
  }
  if (total == 0) return;
  const float lump = std::max(kLump, total / kMostLumps);
  for (auto left = static_cast<int>(total / lump + random.between(0, 1)); left > 0; --left) {
    const Scoured& cell =
        *std::ranges::lower_bound(cells, total * random.between(0, 0.999F), {}, &Scoured::volumeSoFar);
    const vec2 at = xz(cell.at);
    const float there = std::max(snowpack.pack().liftAt(at), 0.0F) * kLumpRadius * kLumpRadius;
    const float torn = -snowpack.editPack().heap(at, kLumpRadius, -std::min(lump, there));
    flow.add(at, kLumpRadius, double{torn} * snowpack.settings().density, cell.velocity, 1);
    if (torn > lump / 2)
      contacts.bursts.push_back({Burst::Kind::Clods, cell.at, atHeight(cell.velocity, 0.3F), 0.1F, 1});
  }
}

}  // namespace thaw::scene
