#include "world/snow/drift_sites.hpp"

#include <algorithm>

#include "base/workers.hpp"
#include "world/level/level_snow.hpp"
#include "world/snow/surface_points.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::scene {
namespace {

using snow::Drifts;

constexpr std::size_t kSiteCount = std::size_t{Drifts::kSide} * Drifts::kSide;
/// The wind blows under whatever stays this many metres clear of the ground.
constexpr float kClearance = 0.55F;
/// The parts of an object that are lower than this many metres are its foot, which snow banks against.
constexpr float kHighestOfFoot = 0.7F;
/// Snow blows in under anything higher.
constexpr float kHighestRoof = 20;
/// A node gets more or fewer of a roof's points by chance. With this gain, a whole roof still lets nothing through.
constexpr float kRoofGain = 1.6F;
/// A level that rises by more than this many metres within a cell has a step there.
constexpr float kLowestStep = 0.45F;

}  // namespace

bool opensWithDrifts(const Terrain& terrain) {
  return terrain.exists() &&
         (terrain.spec() != TerrainSpec(Landscape::Flat) || std::ranges::any_of(terrain.water(), isDug));
}

ivec2 SiteMap::nodeNear(vec2 point) const {
  return {glm::round(glm::clamp((point - corner_) / Drifts::kCell, -1.0F, float{Drifts::kSide}))};
}

Drifts::Site* SiteMap::siteAt(ivec2 node) {
  return node == glm::clamp(node, 0, Drifts::kSide - 1) ? &sites_[node.y * Drifts::kSide + node.x] : nullptr;
}

Drifts::Site SiteMap::groundAt(vec2 point) const {
  const LevelSnow& level = scene_.levelSnow();
  if (const std::optional<float> top = level.empty() ? std::nullopt : level.topAt(point))
    return {*top + scene_.snowDepth(), std::min(level.shareAt(atHeight(point, *top)).value_or(0), 1.0F)};
  if (!scene_.terrain().exists()) return {scene_.bedrock()};
  const Terrain::Sample ground = scene_.terrain().at(point);
  // To the wind, a pond is no hollow.
  const WaterBody* body = ground.cover == 0 ? scene_.bodyAt(point) : nullptr;
  return {body != nullptr ? body->level : ground.height, ground.cover};
}

void SiteMap::addRows(std::size_t count) {
  static_cast<void>(scene_.levelSnow());  // It is brought up to date here, before several threads read it.
  const std::size_t first = sites_.size() / Drifts::kSide;
  sites_.reserve(kSiteCount);
  lowest_.reserve(kSiteCount);
  sites_.resize(std::min(sites_.size() + count * Drifts::kSide, kSiteCount));
  lowest_.resize(sites_.size(), INFINITY);
  onWorkers(sites_.size() / Drifts::kSide - first, 2, [&](std::size_t row) {
    for (ivec2 node(0, first + row); node.x < Drifts::kSide; ++node.x) *siteAt(node) = groundAt(pointOf(node));
  });
}

// A plant's crown keeps snow off a disc, and only its foot breaks the wind.
void SiteMap::addPlant(const Object& plant) {
  constexpr float kFootHeight = 0.12F;
  const Box bounds = plant.bounds();
  const vec2 middle = xz(vec3(plant.transform[3]));
  const float radius = std::max((bounds.size().x + bounds.size().z) / 5, Drifts::kCell);
  const ivec2 first = glm::max(nodeNear(middle - radius), 0);
  const ivec2 last = glm::min(nodeNear(middle + radius), Drifts::kSide - 1);
  for (int z = first.y; z <= last.y; ++z) {
    for (int x = first.x; x <= last.x; ++x) {
      Drifts::Site& site = *siteAt({x, z});
      const float under =
          plant.shape->crown * glm::smoothstep(1.0F, 0.45F, glm::distance(pointOf({x, z}), middle) / radius);
      if (under <= 0 || bounds.max.y < site.height) continue;
      site.sky *= 1 - under;
      site.wall = std::max(site.wall, kFootHeight * under);
      lowest_[&site - sites_.data()] = 0;
    }
  }
}

// The bank falls off with the true distance, so it lies round a post that stands between the nodes.
void SiteMap::addFoot(vec3 point) {
  constexpr float kBankOfFoot = 0.7F;
  constexpr float kTallestBank = 0.32F;
  constexpr float kReach = 0.68F;
  const ivec2 first = nodeNear(xz(point) - Drifts::kCell / 2) - 1;
  for (int i = 0; i < 16; ++i) {
    const ivec2 node = first + ivec2(i % 4, i / 4);
    Drifts::Site* site = siteAt(node);
    if (site == nullptr) continue;
    const float bank = std::min(kBankOfFoot * (point.y - site->height), kTallestBank);
    site->foot = std::max(site->foot, bank * glm::smoothstep(kReach, 0.0F, glm::distance(pointOf(node), xz(point))));
  }
}

void SiteMap::addPoint(vec3 point, vec3 area) {
  Drifts::Site* site = siteAt(nodeNear(xz(point)));
  const float height = site != nullptr ? point.y - site->height : -1;
  if (height < 0 || height > kHighestRoof) return;
  if (height < kHighestOfFoot) addFoot(point);
  site->wall = std::max(site->wall, height);
  float& lowest = lowest_[site - sites_.data()];
  lowest = std::min(lowest, height);
  if (height > kClearance && area.y < 0)
    site->sky = std::max(site->sky + kRoofGain * area.y / (Drifts::kCell * Drifts::kCell), 0.0F);
}

// The top of a level's wall shares its nodes with the ground at its foot, so a deep drift there would raise both.
void SiteMap::addFloorOfLevel(vec3 point) {
  constexpr float kDriftAtFoot = 0.15F;
  const ivec2 first = nodeNear(xz(point) - Drifts::kCell / 2);
  for (int i = 0; i < 4; ++i) {
    Drifts::Site* site = siteAt(first + ivec2(i % 2, i / 2));
    if (site != nullptr && point.y > site->height + kLowestStep) site->room = std::min(site->room, kDriftAtFoot);
  }
}

// The wind sweeps the brink of a step clean, and a drift rises only so fast from there or from its foot.
void SiteMap::limitDriftsAtSteps() {
  constexpr float kRisePerNode = 0.3F;
  constexpr std::array<std::ptrdiff_t, 4> kEarlier{-1, -Drifts::kSide - 1, -Drifts::kSide, -Drifts::kSide + 1};
  constexpr std::ptrdiff_t kMargin = Drifts::kSide + 1;
  for (const int way : {1, -1, 1}) {
    for (std::ptrdiff_t i = kMargin; i < std::ssize(sites_) - kMargin; ++i) {
      Drifts::Site* site = &sites_[way > 0 ? i : std::ssize(sites_) - 1 - i];
      for (const std::ptrdiff_t offset : kEarlier) {
        const Drifts::Site& beside = site[way * offset];
        const bool isBrink = beside.room < kRisePerNode && site->height > beside.height + kLowestStep;
        site->room = isBrink ? 0 : std::min(site->room, beside.room + kRisePerNode);
      }
    }
  }
}

std::size_t SiteMap::addObject(const Object& object) {
  constexpr std::size_t kMostPoints = 1'000'000;  // It bounds the time that a crowded scene takes.
  constexpr std::size_t kPointsOfPlant = 100;
  constexpr float kSpacing = Drifts::kCell * 0.6F;
  const Box field{atHeight(corner_, -1e30F), atHeight(pointOf(ivec2(Drifts::kSide)), 1e30F)};
  if (object.moves || object.shape->passable || !overlap(object.bounds(), field)) return 1;
  if (object.shape->crown > 0) {
    addPlant(object);
    return kPointsOfPlant;
  }
  const bool ofLevel = isLevel(object);
  std::size_t& taken = ofLevel ? levelPoints_ : otherPoints_;
  if (taken >= kMostPoints) return 1;
  const std::size_t points = forEachSurfacePoint(object, kSpacing, [&](vec3 point, vec3 area) {
    if (ofLevel && area.y > glm::length(xz(area))) return addFloorOfLevel(point);
    addPoint(point, area);
  });
  taken += points;
  return points;
}

bool SiteMap::advance() {
  constexpr std::size_t kRowsAtOnce = 32;
  constexpr std::size_t kPointsAtOnce = 20'000;
  if (sites_.size() < kSiteCount) {
    addRows(kRowsAtOnce);
    return true;
  }
  std::size_t points = 0;
  while (points < kPointsAtOnce && nextObject_ < scene_.objects().size())
    points += addObject(scene_.objects()[nextObject_++]);
  return points > 0;
}

std::vector<Drifts::Site> SiteMap::finish() && {
  addRows(Drifts::kSide);
  while (advance()) continue;
  for (std::size_t index = 0; index < sites_.size(); ++index) {
    if (lowest_[index] > kClearance) sites_[index].wall = 0;
  }
  if (levelPoints_ > 0) limitDriftsAtSteps();
  return std::move(sites_);
}

}  // namespace thaw::scene
