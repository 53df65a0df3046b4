#include "editor/document/terrain_change.hpp"

#include <algorithm>
#include <numeric>

#include "world/files/migration.hpp"
#include "world/terrain/ponds.hpp"
#include "world/water/waters.hpp"

namespace thaw::editor {
namespace {

/// The lake in the same hollow of a heightmap that has another size or other heights.
scene::WaterBody stretched(scene::WaterBody lake, const scene::Heightmap& was, const scene::Heightmap& is) {
  if (was.size && is.size) lake.centre = rounded(lake.centre * *is.size / *was.size, 1000);
  const vec2 before = was.height.value_or(vec2(0, 1));
  const vec2 after = is.height.value_or(vec2(0, 1));
  if (before != after && before.x != before.y)
    lake.level = rounded(glm::mix(after.x, after.y, (lake.level - before.x) / (before.y - before.x)), 1000);
  return lake;
}

/// For each box, the index of one box that stands for all those that it touches, directly or through others. The boxes
/// are in order of their least X. This is a union-find over a sweep along X.
std::vector<std::size_t> touchingGroups(const std::vector<Box>& boxes) {
  std::vector<std::size_t> group(boxes.size());
  std::iota(group.begin(), group.end(), 0);
  const auto rootOf = [&](std::size_t index) {
    while (group[index] != index) index = group[index] = group[group[index]];
    return index;
  };
  for (std::size_t a = 0; a < boxes.size(); ++a) {
    for (std::size_t b = a + 1; b < boxes.size() && boxes[b].min.x <= boxes[a].max.x; ++b) {
      if (overlap(boxes[a], boxes[b])) group[rootOf(b)] = rootOf(a);
    }
  }
  for (std::size_t index = 0; index < boxes.size(); ++index) group[index] = rootOf(index);
  return group;
}

}  // namespace

bool isSameHeightmap(const scene::TerrainSpec& a, const scene::TerrainSpec& b) {
  const auto* first = std::get_if<scene::Heightmap>(&a);
  const auto* second = std::get_if<scene::Heightmap>(&b);
  return first != nullptr && second != nullptr && first->heightmap == second->heightmap;
}

Geography withTerrain(Geography geography, const scene::TerrainSpec& was, const scene::Terrain& dry) {
  if (dry.spec() == was) return geography;
  if (!isSameHeightmap(was, dry.spec()))
    std::erase_if(geography.water, [](const scene::WaterBody& body) { return body.fill; });
  for (scene::WaterBody& body : geography.water) {
    if (body.fill) body = stretched(body, std::get<scene::Heightmap>(was), std::get<scene::Heightmap>(dry.spec()));
    if (scene::isDug(body) && dry.exists()) body.level = pondLevelAt(dry, body.centre);
  }
  geography.terrain = dry.spec();
  return geography;
}

void leaveTerrain(Document& document, const scene::TerrainSpec& was, const scene::TerrainSpec& is) {
  if (was == is || isSameHeightmap(was, is)) return;
  document.setSprings({});
  if (!document.scene().waters().flow().pages().empty()) document.apply(scene::SavedWater{});
  std::vector<std::uint32_t> rocks;
  for (const scene::Object& object : document.scene().objects()) {
    if (scene::file::isBrookRock(document.opened(), object.spec.name)) rocks.push_back(object.id);
  }
  for (const std::uint32_t id : rocks) document.remove(id);
}

void carryObjects(Document& document, const scene::Terrain& from, const scene::Terrain& to) {
  constexpr float kTouching = 0.02F;
  if (!to.exists()) return;
  std::vector<const scene::Object*> held;
  for (const scene::Object& object : document.scene().objects()) {
    const scene::ObjectSpec spec = document.specOf(object);
    if (spec.origin || spec.position) held.push_back(&object);
  }
  std::ranges::sort(held, {}, [](const scene::Object* object) { return object->bounds().min.x; });
  std::vector<Box> boxes;
  boxes.reserve(held.size());
  for (const scene::Object* object : held)
    boxes.push_back({object->bounds().min - kTouching, object->bounds().max + kTouching});

  const std::vector<std::size_t> groups = touchingGroups(boxes);
  std::vector<float> rises(held.size(), -INFINITY);
  for (std::size_t i = 0; i < held.size(); ++i) {
    const vec2 point = xz(boxes[i].centre());
    const float old = from.exists() ? from.height(point) : std::min(boxes[i].min.y, to.height(point));
    rises[groups[i]] = std::max(rises[groups[i]], to.height(point) - old);
  }
  std::map<std::uint32_t, scene::ObjectSpec> moved;
  for (std::size_t i = 0; i < held.size(); ++i) {
    const float rise = rounded(rises[groups[i]], 1000);
    if (rise == 0) continue;
    scene::ObjectSpec& spec = moved[held[i]->id] = document.specOf(*held[i]);
    (spec.origin ? spec.origin : spec.position)->y += rise;
  }
  for (const auto& [id, spec] : moved) document.put(spec, id);
}

}  // namespace thaw::editor
