#include "render/meshes/roofs.hpp"

#include "world/scene/weather.hpp"

namespace thaw::render {

gl::Inputs Roofs::update(const SceneState& world) {
  constexpr int kSide = 1024;
  constexpr float kReach = 64;
  const scene::Weather weather{world.values};
  if (weather.snowfall + weather.rain == 0)
    return {{"uRoofs", device_.white()}, {"Roofs", block_.uploadBlock(fromWorld_)}};
  if (!map_) map_.emplace(ivec2(kSide));
  if (std::exchange(revision_, world.scene.revision()) != world.scene.revision()) {
    const auto objects = world.scene.objects();
    ShelterQuery query{{{0, 1, 0}, {vec3(-1), vec3(1)}}};
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const Box bounds = objects[i].bounds();
      if (objects[i].moves || !overlap(bounds, {vec3(-kReach), vec3(kReach)})) continue;
      query.occluders.push_back(i);
      query.view.bounds.add(glm::max(bounds.min, -kReach));
      query.view.bounds.add(glm::min(bounds.max, kReach));
    }
    drawOccluders(device_, meshes_, *map_, kSide, {&query, 1}, objects);
    fromWorld_ = query.view.fromWorld();
  }
  return {{"uRoofs", map_->texture()}, {"Roofs", block_.uploadBlock(fromWorld_)}};
}

}  // namespace thaw::render
