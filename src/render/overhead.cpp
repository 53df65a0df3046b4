#include "render/overhead.hpp"

#include "world/scene/weather.hpp"

namespace thaw::render {

mat4 Sky::fromWorld() const {
  const vec3 across =
      glm::normalize(glm::cross(direction, std::abs(direction.z) < 0.9F ? vec3(0, 0, 1) : vec3(1, 0, 0)));
  mat4 matrix(glm::transpose(mat3(across, glm::cross(direction, across), direction)));
  matrix[3] = vec4(mat3(matrix) * -bounds.centre(), 1);
  const vec3 size = bounds.transformed(matrix).size();
  mat4 fit(1);
  fit[0][0] = fit[1][1] = 1.8F / std::max({size.x, size.y, 1e-4F});
  return fit * matrix;
}

gl::Rect ShelterMap::tile(std::size_t index, int tileSide) const {
  const int across = texture_.size().x / tileSide;
  return {ivec2(index % across, index / across) * tileSide, ivec2(tileSide)};
}

void ShelterMap::draw(std::span<const Sky> skies, std::span<const scene::Object> objects, int tileSide) {
  for (const Sky& sky : skies) {
    for (const std::size_t occluder : sky.occluders) {
      if (settlesPosed(objects[occluder])) meshes_.prepare(objects[occluder]);
    }
  }
  gl::Pass pass(device_, "cover shelter", {.color = &texture_, .clearColor = vec4(-1e6F)}, {.blend = gl::Blend::Max});
  pass.use({"render/shelter.vert", "render/shelter.frag"});
  for (std::size_t i = 0; i < skies.size(); ++i) {
    pass.setViewport(tile(i, tileSide));
    const mat4 fromWorld = skies[i].fromWorld();
    for (const std::size_t occluder : skies[i].occluders) {
      const scene::Object& object = objects[occluder];
      pass.set("uSkyFromMesh", fromWorld * object.transform);
      settlesPosed(object) ? meshes_.drawPositions(pass, object) : meshes_.drawUnposed(pass, object);
    }
  }
}

gl::Inputs Roofs::update(const SceneState& world) {
  constexpr int kSide = 1024;
  constexpr float kReach = 64;
  const scene::Weather weather{world.values};
  if (weather.snowfall + weather.rain == 0)
    return {{"uRoofs", device_.white()}, {"Roofs", block_.uploadBlock(fromWorld_)}};
  if (!map_) map_.emplace(device_, meshes_, kSide);
  if (std::exchange(revision_, world.scene.revision()) != world.scene.revision()) {
    const auto objects = world.scene.objects();
    Sky sky{0, {0, 1, 0}, {vec3(-1), vec3(1)}};
    for (std::size_t i = 0; i < objects.size(); ++i) {
      const Box bounds = objects[i].bounds();
      if (objects[i].moves || !overlap(bounds, {vec3(-kReach), vec3(kReach)})) continue;
      sky.occluders.push_back(i);
      sky.bounds.add(glm::max(bounds.min, -kReach));
      sky.bounds.add(glm::min(bounds.max, kReach));
    }
    map_->draw({&sky, 1}, objects, kSide);
    fromWorld_ = sky.fromWorld();
  }
  return {{"uRoofs", map_->texture()}, {"Roofs", block_.uploadBlock(fromWorld_)}};
}

}  // namespace thaw::render
