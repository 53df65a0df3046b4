#include "render/meshes/settling.hpp"

#include <algorithm>

#include "render/meshes/occluders.hpp"

namespace thaw::render {
namespace {

toon::CoveredObject coveredObject(const scene::Scene& scene, const scene::Object& object, Prop& prop) {
  const Box roomy = object.boundsInAnyPose();
  return {.cover = &prop.cover,
          .mesh = prop.mesh.get(),
          .material = prop.material.get(),
          .worldFromMesh = object.transform,
          .bounds = object.bounds(),
          .joints = settlesPosed(object) ? std::span(object.joints) : std::span<const mat4>(),
          .waterLevel = waterLevelUnder(scene, roomy),
          .shelter = {prop.material->direction, roomy}};
}

}  // namespace

float waterLevelUnder(const scene::Scene& scene, const Box& box) {
  for (const vec2 share : {vec2(0.5F), vec2(0, 0), vec2(0, 1), vec2(1, 0), vec2(1, 1)}) {
    if (const scene::WaterBody* water = scene.bodyAt(glm::mix(xz(box.min), xz(box.max), share))) return water->level;
  }
  return toon::CoveredObject::kNoWater;
}

void Settling::settle(const scene::Scene& scene, std::vector<Prop>& props) {
  std::vector<std::pair<toon::Cover*, const toon::GpuMesh*>> all;
  all.reserve(props.size());
  for (Prop& prop : props) {
    if (!prop.isLevel()) all.emplace_back(&prop.cover, prop.mesh.get());
  }
  weights_.allocate(all);
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < props.size(); ++i) {
    toon::Cover& cover = props[i].cover;
    if (cover.borrowsWeights) {
      cover.noteDirections(scene.objects()[i].transform, props[i].material->direction);
    } else if (!cover.settled) {
      chosen.push_back(i);
    }
  }
  update(scene, props, std::move(chosen));
}

void Settling::grow(const scene::Scene& scene, std::vector<Prop>& props) {
  constexpr std::size_t kPropsAtOnce = 16;
  std::vector<std::size_t> chosen;
  for (std::size_t n = 0; n < props.size() && chosen.size() < kPropsAtOnce; ++n) {
    turn_ = turn_ + 1 < props.size() ? turn_ + 1 : 0;
    const Prop& prop = props[turn_];
    if (!prop.cover.isUpdating(prop.material->params)) continue;
    const Box bounds = scene.objects()[turn_].bounds();
    const bool wet = prop.material->params.shelter && bounds.min.y < waterLevelUnder(scene, bounds);
    if (wet || prop.cover.hasGrownSinceUpdate()) chosen.push_back(turn_);
  }
  update(scene, props, std::move(chosen));
}

void Settling::update(const scene::Scene& scene, std::vector<Prop>& props, std::vector<std::size_t> chosen) {
  const auto objects = scene.objects();
  std::erase_if(chosen, [&](std::size_t i) { return props[i].isLevel(); });
  // Props that look alike share a dispatch. Those with shelter come first, since the others need no tile of the map.
  const auto isSheltered = [&](std::size_t i) { return props[i].material->params.shelter; };
  std::ranges::stable_sort(chosen, {}, [&](std::size_t i) {
    return std::tuple(!isSheltered(i), props[i].mesh.get(), props[i].material.get());
  });
  std::vector<toon::CoveredObject> covered;
  std::vector<ShelterQuery> queries;
  for (const std::size_t i : chosen) {
    covered.push_back(coveredObject(scene, objects[i], props[i]));
    if (isSheltered(i)) queries.push_back({covered.back().shelter, i});
  }
  findOccluders(queries, objects);

  constexpr std::size_t kCrowd = 2000;  // A scene with more objects gets coarser tiles.
  constexpr std::size_t kUnshelteredAtOnce = 4096;
  const int tileSide = objects.size() > kCrowd ? 32 : 128;
  const auto tilesAcross = static_cast<std::size_t>(kShelterSide / tileSide);
  for (std::size_t first = 0; first < covered.size();) {
    const bool tiled = first < queries.size();
    const std::size_t count = tiled ? std::min(tilesAcross * tilesAcross, queries.size() - first)
                                    : std::min(kUnshelteredAtOnce, covered.size() - first);
    if (tiled) {
      drawOccluders(device_, meshes_, shelter_, tileSide, std::span(queries).subspan(first, count), objects);
      for (std::size_t tile = 0; tile < count; ++tile) covered[first + tile].shelterTile = shelter_.tile(tile);
    }
    weights_.update(std::span(covered).subspan(first, count), shelter_.texture());
    first += count;
  }

  // A place that a passing object shelters now will need its cover later.
  for (const ShelterQuery& query : queries) {
    if (std::ranges::any_of(query.occluders, [&](std::size_t other) { return objects[other].moves; }))
      props[query.object].cover.keepUpdating();
  }
}

void Settling::paint(const scene::Scene& scene, std::vector<Prop>& props, const scene::Dust& dust) {
  for (auto [i, end] = scene.rangeOf(dust.object); i < end; ++i) {
    const scene::Object& object = scene.objects()[i];
    if (!touches(dust, object) || props[i].isLevel()) continue;
    // The brush is at least half an edge wide, or it could fall between the vertices.
    constexpr float kLongestEdge = 1.0F / 24;  // As a share of the object's size.
    const float edge = props[i].mesh->levels.back().edge / glm::length(object.mesh().bounds.size());
    const float least = std::min(edge, kLongestEdge) * glm::length(object.boundsInAnyPose().size()) / 2;
    const vec3 inMesh = dust.object ? dust.at : transformPoint(glm::inverse(object.transform), dust.at);
    weights_.paint(coveredObject(scene, object, props[i]), {inMesh, std::max(dust.radius, least), dust.strength});
  }
}

}  // namespace thaw::render
