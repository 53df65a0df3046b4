#include "render/meshes/roofs.hpp"

#include "world/scene/weather.hpp"

namespace thaw::render {
namespace {

constexpr int kRoofMapSide = 1024;
/// The metres from the centre to the edge of the near map, and of the far one.
constexpr std::array kRoofReaches{56.0F, 400.0F};
/// The centre is the point nearest the camera on a grid of this many metres, so the maps are seldom drawn again.
constexpr float kRoofGrid = 32;

/// The still objects within `reach` of the centre that are wide enough to show in such a map.
ShelterQuery roofsRound(vec2 centre, float reach, std::span<const scene::Object> objects) {
  ShelterQuery query{{{0, 1, 0}, {atHeight(centre - reach, -1), atHeight(centre + reach, 1)}}};
  const Box column{atHeight(centre - reach, -1e30F), atHeight(centre + reach, 1e30F)};
  const float texel = 2 * reach / kRoofMapSide;
  const bool far = reach > kRoofReaches[0];
  for (std::size_t i = 0; i < objects.size(); ++i) {
    // A wood has too many trees to draw, and what they shelter cannot be seen from afar.
    if (objects[i].moves || (far && objects[i].shape->grows)) continue;
    const Box bounds = objects[i].bounds();
    if (overlap(bounds, column) && glm::length(xz(bounds.size())) > texel) query.occluders.push_back(i);
  }
  return query;
}

}  // namespace

void Roofs::draw(std::span<const scene::Object> objects) {
  if (!map_) map_.emplace(ivec2(2 * kRoofMapSide, kRoofMapSide));
  const std::array queries{roofsRound(centre_, kRoofReaches[0], objects),
                           roofsRound(centre_, kRoofReaches[1], objects)};
  drawOccluders(device_, meshes_, *map_, kRoofMapSide, queries, objects);
  fromWorld_ = {queries[0].view.fromWorld(), queries[1].view.fromWorld()};
}

gl::Inputs Roofs::update(const SceneState& world, vec3 eye) {
  const scene::Weather weather{world.values};
  const bool falls = weather.snowfall + weather.rain > 0;
  const vec2 centre = glm::round(xz(eye) / kRoofGrid) * kRoofGrid;
  if (falls && (revision_ != world.scene.revision() || centre != centre_)) {
    revision_ = world.scene.revision();
    centre_ = centre;
    draw(world.scene.objects());
  }
  return {{"uRoofs", falls ? map_->texture() : device_.white()}, {"Roofs", block_.uploadBlock(fromWorld_)}};
}

}  // namespace thaw::render
