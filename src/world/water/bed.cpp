#include "world/water/bed.hpp"

#include <algorithm>

#include "world/level/level_snow.hpp"
#include "world/physics/solids.hpp"
#include "world/snow/snowpack.hpp"
#include "world/terrain/lake.hpp"
#include "world/terrain/ponds.hpp"

namespace thaw::scene {
namespace {

/// A grid of points over all of a body.
struct BodyGrid {
  static constexpr int kSide = 160;

  explicit BodyGrid(const WaterBody& body) : centre(body.centre), spacing(2.0F * body.reach() / float{kSide - 2}) {}
  [[nodiscard]] vec2 pointOf(int index) const {
    return centre + (vec2(index % kSide, index / kSide) - float{kSide - 1} / 2) * spacing;
  }

  vec2 centre;
  vec2 spacing;
};

/// Raises the bed over the objects that stand on it. Water runs under what stays clear of the ground.
void addObstacles(const Scene& scene, const auto& pointOf, water::FlowCells& bed) {
  constexpr float kLowestOverhang = 0.12F;
  constexpr float kTallest = 100;
  constexpr float kPastFace = 2e-3F;
  Box page;
  for (int i = 0; i < water::kFlowPageCells; ++i)
    page.add({atHeight(pointOf(i), bed[i]), atHeight(pointOf(i), bed[i] + kLowestOverhang)});
  const water::FlowCells ground = bed;
  for (const physics::Solid* solid : scene.solids().within(page)) {
    if (solid->role == physics::Role::Ground || solid->role == physics::Role::Driven || solid->passable ||
        scene.find(solid->id)->moves)
      continue;
    const Box bounds = solid->bounds();
    const auto firstAbove = [&](vec3 from) {
      return scene.solids().cast(from, from + vec3(0, kTallest, 0),
                                 [&](const physics::Solid& other) { return &other == solid; });
    };
    for (int i = 0; i < water::kFlowPageCells; ++i) {
      const vec3 foot = atHeight(pointOf(i), ground[i]);
      if (!overlap(bounds, {foot, foot + vec3(0, kLowestOverhang, 0)})) continue;
      // Going up from inside an object, the first face looks up.
      auto hit = firstAbove(foot);
      if (hit && hit->normal.y <= 0)
        hit = hit->point.y < foot.y + kLowestOverhang ? firstAbove(hit->point + vec3(0, kPastFace, 0)) : std::nullopt;
      if (hit) bed[i] = std::max(bed[i], hit->point.y);
    }
  }
}

}  // namespace

Region fieldOfFlow(const Scene& scene) {
  constexpr float kMargin = 4;
  const Terrain& terrain = scene.terrain();
  if (terrain.isHeightmap()) return terrain.land().evenPart();
  if (terrain.exists()) return {vec2(-terrain.reach()), vec2(terrain.reach())};
  // With no terrain, water that has run off the levels falls away.
  Box ground{vec3(-kMargin), vec3(kMargin)};
  for (const Object& object : scene.objects()) {
    if (object.spec.ground) ground.add(object.bounds());
  }
  for (const WaterBody& body : terrain.water())
    ground.add({atHeight(body.centre - body.reach(), 0), atHeight(body.centre + body.reach(), 0)});
  return {xz(ground.min) - kMargin, xz(ground.max) + kMargin};
}

float softBankDownTo(const Scene& scene, vec2 point) {
  constexpr float kSoftWidth = 12;
  constexpr float kBelowLevel = 0.3F;
  if (!scene.terrain().exists() || scene.levelSnow().topAt(point)) return INFINITY;
  float lowest = INFINITY;
  for (const WaterBody& body : scene.terrain().water()) {
    const float distance = body.open   ? 0
                           : body.lake ? body.lake->distanceTo(point, kSoftWidth)
                                       : shoreDistance(body, point);
    if (distance < kSoftWidth) lowest = std::min(lowest, body.level - kBelowLevel);
  }
  return lowest;
}

bool withinOutline(const Terrain& terrain, const WaterBody& body, vec2 point) {
  if (body.open) return true;
  const bool within = glm::all(glm::lessThan(glm::abs(point - body.centre), body.reach()));
  return within && (!terrain.exists() || withinBank(body, point));
}

void sampleBed(const Scene& scene, ivec2 place, water::FlowGround& ground) {
  const Terrain& terrain = scene.terrain();
  // Beyond a heightmap the ground goes on level, whatever is drawn there.
  const Region map = terrain.isHeightmap() ? terrain.land().evenPart() : Region{vec2(-INFINITY), vec2(INFINITY)};
  const auto pointOf = [&](int i) {
    const ivec2 cell = place * water::kFlowPageSide + ivec2(i % water::kFlowPageSide, i / water::kFlowPageSide);
    return glm::clamp(water::middleOfFlowCell(cell), map.min, map.max);
  };
  static_assert(snow::Ruts::kPageSide == water::kFlowPageSide && snow::Ruts::kCell == water::kFlowCell);
  const snow::Ruts::Page* ruts = scene.snowpack().ruts().find(place);
  for (int i = 0; i < water::kFlowPageCells; ++i) {
    const Snowpack::Column column = scene.snowpack().columnAt(pointOf(i));
    ground.bed[i] = column.top;
    if (ruts != nullptr) ground.bed[i] -= ruts->cells[i] * std::min(column.depth, scene.snowDepth());
    if (scene.snowpack().onIce().isAfloat(pointOf(i))) ground.bed[i] = terrain.height(pointOf(i));
  }

  const vec2 middle = (vec2(place) + 0.5F) * water::kFlowPageMetres;
  for (std::size_t index = 0; index < terrain.water().size(); ++index) {
    const WaterBody& body = terrain.water()[index];
    const vec2 gap = glm::abs(middle - body.centre) - body.reach() - water::kFlowPageMetres / 2;
    if (!body.open && (gap.x > 0 || gap.y > 0)) continue;
    water::FlowShore shore{index};
    for (int i = 0; i < water::kFlowPageCells; ++i) {
      shore.joinsAt[i] = INFINITY;
      if (!withinOutline(terrain, body, pointOf(i))) continue;
      if (!terrain.exists()) ground.bed[i] = std::min(ground.bed[i], body.level - body.depth);
      shore.joinsAt[i] = terrain.exists() ? terrain.height(pointOf(i)) : ground.bed[i];
      // Where outlines overlap, the cell is the higher body's.
      for (water::FlowShore& other : ground.shores) {
        if (other.joinsAt[i] == INFINITY) continue;
        (terrain.water()[other.basin].level < body.level ? other : shore).joinsAt[i] = INFINITY;
      }
    }
    if (*std::ranges::min_element(shore.joinsAt) < INFINITY) ground.shores.push_back(shore);
  }
  addObstacles(scene, pointOf, ground.bed);
}

void followRuts(const snow::Ruts& ruts, std::uint64_t seen, water::Flow& flow) {
  if (seen == ruts.revision() || flow.pages().empty()) return;
  if (ruts.lastLoss() > seen) return flow.forgetGround({vec2(-INFINITY), vec2(INFINITY)});
  for (const auto& [place, page] : ruts.pages()) {
    if (page.changed > seen && flow.find({place.first, place.second}) != nullptr) flow.forgetGround(page.region);
  }
}

water::Basin basinOf(const Terrain& terrain, std::size_t body) {
  const WaterBody& water = terrain.water()[body];
  if (water.open || !terrain.exists()) return water::Basin(water.level);
  return water::Basin(water.level, [&terrain, &water] {
    const BodyGrid grid(water);
    water::Basin::Soundings soundings{{}, grid.spacing.x * grid.spacing.y};
    for (int i = 0; i < BodyGrid::kSide * BodyGrid::kSide; ++i) {
      if (withinOutline(terrain, water, grid.pointOf(i))) soundings.beds.push_back(terrain.height(grid.pointOf(i)));
    }
    return soundings;
  });
}

std::vector<vec3> rimOf(const Scene& scene, const WaterBody& body) {
  constexpr int kSide = BodyGrid::kSide;
  if (body.open || !scene.terrain().exists()) return {};
  const BodyGrid grid(body);
  std::vector<bool> inside(std::size_t{kSide} * kSide);
  for (int i = 0; i < kSide * kSide; ++i) inside[i] = withinOutline(scene.terrain(), body, grid.pointOf(i));
  std::vector<vec3> rim;
  for (int i = kSide; i < kSide * (kSide - 1); ++i) {
    if (inside[i] && !(inside[i - 1] && inside[i + 1] && inside[i - kSide] && inside[i + kSide]))
      rim.push_back(atHeight(grid.pointOf(i), scene.terrain().height(grid.pointOf(i))));
  }
  std::ranges::stable_sort(rim, {}, [](vec3 point) { return point.y; });
  return rim;
}

}  // namespace thaw::scene
