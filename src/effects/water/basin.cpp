#include "effects/water/basin.hpp"

#include <algorithm>

#include "effects/water/body.hpp"

namespace thaw::water {

Grid gridFor(const scene::Scene& scene, const std::vector<Shore>& shores, int resolution, float side) {
  Box all;
  float depth = 0.05F;
  for (const scene::WaterBody& body : scene.water()) {
    all.add(atHeight(body.centre - extentOf(body), 0));
    all.add(atHeight(body.centre + extentOf(body), 0));
    depth = std::max(depth, body.depth);
  }
  if (all.empty()) all.add(vec3(0));
  side = std::max(side > 0 ? side : std::max(all.size().x, all.size().z), 1.0F);
  Grid grid{xz(all.centre()) - side / 2, side, depth, resolution, vec2(1), vec2(0)};
  for (const Shore& shore : shores) {
    grid.wetFrom = glm::min(grid.wetFrom, (xz(shore.bounds.min) - grid.origin) / side);
    grid.wetTo = glm::max(grid.wetTo, (xz(shore.bounds.max) - grid.origin) / side);
  }
  return grid;
}

gl::Texture drawOpenness(gl::Device& device, render::Meshes& meshes, const scene::Scene& scene, const Grid& grid) {
  const ivec2 size(grid.resolution);
  gl::Texture solid("water obstacles", size, gl::Format::R32F, gl::Filter::Point);
  solid.fill(vec4(0));
  for (const scene::Object& object : scene.objects()) {
    const scene::WaterBody* body = object.moves ? nullptr : bodyUnder(scene, object.bounds());
    if (body == nullptr || object.bounds().min.y > body->level) continue;
    meshes.prepare(object);
    gl::Pass pass(device, "water obstacles", {&solid}, {.blend = gl::Blend::Add, .clipPlane = true});
    pass.use({"effects/water/plan.vert", "effects/water/obstacle.frag"})
        .set("uTransform", object.transform)
        .set("uLevel", body->level)
        .set("uHandedness", glm::sign(glm::determinant(object.transform)));
    meshes.drawPositions(pass, object);
  }

  gl::Texture openness("water openness", size, gl::Format::R32F, gl::Filter::Point);
  gl::Pass pass(device, "water shores", {&openness, nullptr, vec4(0)}, {gl::Blend::Max});
  for (const scene::WaterBody& body : scene.water()) {
    publishBody(device, scene, body);
    pass.useFullScreen("effects/water/openness.frag").set("uSolid", solid).drawFullScreen();
  }
  return openness;
}

}  // namespace thaw::water
