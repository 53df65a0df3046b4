#include "world/snow/drift_sites.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "world/level/level_snow.hpp"
#include "world/snow/surface_points.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::scene {
namespace {

using snow::Drifts;

/// The wind blows under whatever stays this many metres clear of the ground.
constexpr float kClearance = 0.55F;
/// Snow blows in under anything higher.
constexpr float kHighestRoof = 20;
/// A node gets more or fewer of a roof's points by chance. With this gain, a whole roof still lets nothing through.
constexpr float kRoofGain = 1.6F;

class SiteMap {
 public:
  SiteMap(const Scene& scene, const Drifts& drifts)
      : drifts_(drifts), sites_(std::size_t{Drifts::kSide} * Drifts::kSide), lowest_(sites_.size(), INFINITY) {
    const LevelSnow& level = scene.levelSnow();
    inParallel(Drifts::kSide, [&](std::size_t row) {
      for (std::size_t index = row * Drifts::kSide; index < (row + 1) * Drifts::kSide; ++index) {
        const vec2 point = drifts.pointOf(static_cast<int>(index));
        const Terrain::Sample ground = scene.terrain().at(point);
        // To the wind, a pond is no hollow.
        const WaterBody* body = ground.cover == 0 ? scene.bodyAt(point) : nullptr;
        sites_[index] = {body != nullptr ? body->level : ground.height, ground.cover * (level.empty() ? 1 : 1 - level.shelterAt(point))};
      }
    });
  }

  /// A plant's crown keeps snow off a disc, and only its foot breaks the wind.
  void addPlant(const Object& plant) {
    constexpr float kFootHeight = 0.12F;
    const Box bounds = plant.bounds();
    const vec2 middle = xz(vec3(plant.transform[3]));
    const float radius = std::max((bounds.size().x + bounds.size().z) / 5, Drifts::kCell);
    const ivec2 first = glm::max(nodeNear(middle - radius), 0);
    const ivec2 last = glm::min(nodeNear(middle + radius), Drifts::kSide - 1);
    for (int z = first.y; z <= last.y; ++z) {
      for (int index = z * Drifts::kSide + first.x; index <= z * Drifts::kSide + last.x; ++index) {
        const float under =
            plant.shape->crown * glm::smoothstep(1.0F, 0.45F, glm::distance(drifts_.pointOf(index), middle) / radius);
        sites_[index].sky *= 1 - under;
        sites_[index].wall = std::max(sites_[index].wall, kFootHeight * under);
        if (under > 0) lowest_[index] = 0;
      }
    }
  }

  /// Returns the points that it took.
  std::size_t addMesh(const Object& object) {
    return forEachSurfacePoint(object, Drifts::kCell * 0.6F, [&](vec3 point, vec3 area) {
      const ivec2 node = nodeNear(xz(point));
      if (node != glm::clamp(node, 0, Drifts::kSide - 1)) return;
      const int index = node.y * Drifts::kSide + node.x;
      Drifts::Site& site = sites_[index];
      const float height = point.y - site.height;
      if (height > kHighestRoof) return;
      site.wall = std::max(site.wall, height);
      lowest_[index] = std::min(lowest_[index], height);
      if (height > kClearance && area.y < 0)
        site.sky = std::max(site.sky + kRoofGain * area.y / (Drifts::kCell * Drifts::kCell), 0.0F);
    });
  }

  std::vector<Drifts::Site> finish() && {
    for (std::size_t index = 0; index < sites_.size(); ++index) {
      if (lowest_[index] > kClearance) sites_[index].wall = 0;
    }
    return std::move(sites_);
  }

 private:
  [[nodiscard]] ivec2 nodeNear(vec2 point) const {
    return {glm::round(glm::clamp((point - drifts_.corner()) / Drifts::kCell, -1.0F, float{Drifts::kSide}))};
  }

  const Drifts& drifts_;
  std::vector<Drifts::Site> sites_;
  std::vector<float> lowest_;  ///< How far above the ground anything begins.
};

}  // namespace

bool opensWithDrifts(const Terrain& terrain) {
  return terrain.exists() &&
         (terrain.spec() != TerrainSpec(Landscape::Flat) || std::ranges::any_of(terrain.water(), isDug));
}

std::vector<Drifts::Site> driftSitesOf(const Scene& scene, const Drifts& drifts) {
  constexpr std::size_t kMostPoints = 1'000'000;  // It bounds the time that a crowded scene takes.
  const Box field{atHeight(drifts.corner(), -1e30F), atHeight(drifts.corner() + Drifts::kSide * Drifts::kCell, 1e30F)};
  SiteMap map(scene, drifts);
  std::size_t points = 0;
  for (const Object& object : scene.objects()) {
    if (object.moves || object.shape->passable || !overlap(object.bounds(), field)) continue;
    if (object.shape->crown > 0) {
      map.addPlant(object);
    } else if (points < kMostPoints) {
      points += map.addMesh(object);
    }
  }
  return std::move(map).finish();
}

}  // namespace thaw::scene
