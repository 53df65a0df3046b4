#include "render/water/openness.hpp"

#include "gl/per_pixel.hpp"
#include "render/texels.hpp"

namespace thaw::render {

gl::Texture drawOpenness(gl::Device& device, Meshes& meshes, const scene::Scene& scene,
                         const std::vector<Outline>& outlines, const gl::Inputs& inputs, const water::Grid& grid,
                         bool follows) {
  const ivec2 size(grid.resolution);
  gl::Texture solid("water obstacles", size, gl::Format::R32F, gl::Filter::Point);
  solid.fill(vec4(0));
  for (const scene::Object& object : scene.objects()) {
    const scene::WaterBody* body = object.moves ? nullptr : bodyUnder(scene, object.bounds());
    if (body == nullptr || object.bounds().min.y > body->level) continue;
    meshes.prepare(object);
    gl::Pass pass(device, "water obstacles", {&solid}, {.blend = gl::Blend::Add, .clipPlane = true});
    pass.read(inputs)
        .use({"render/water/obstacle.vert", "render/water/obstacle.frag"})
        .set("uTransform", object.transform)
        .set("uLevel", body->level)
        .set("uHandedness", glm::sign(glm::determinant(object.transform)));
    meshes.drawPositions(pass, object);
  }

  gl::Texture openness("water openness", size, gl::Format::Rgba16F, gl::Filter::Point);
  BodyBlock block;
  gl::Pass pass(device, "water shores", {&openness, nullptr, vec4(0)}, {gl::Blend::Max});
  pass.read(inputs)
      .read("uSolid", solid)
      .useFullScreen("render/water/openness.frag")
      .set("uSolverDepth", grid.depth)
      .set("uFollows", static_cast<int>(follows));
  for (std::size_t i = 0; i < outlines.size(); ++i)
    pass.read(block.of(scene, scene.water()[i], outlines[i])).drawFullScreen();
  return openness;
}

void addFlowToOpenness(gl::Device& device, const water::FlowTextures& flow, const gl::Texture& bodies,
                       water::Simulation& simulation, gl::Texture& openness) {
  const water::Grid& grid = simulation.grid();
  const auto clipOf = [&](vec2 point) { return vec3(2.0F * (point - grid.origin) / grid.side - 1.0F, 0); };
  std::vector<Region> currents;
  Box reached;
  for (const water::FlowTextures::Block& block : flow.blocks()) {
    const Region region{xz(block.bounds.min), xz(block.bounds.max)};
    const Box clip{clipOf(region.min), clipOf(region.max)};
    if (!overlap(clip, {vec3(-1), vec3(1)})) continue;
    reached.add(clip);
    if (block.own) simulation.flood(region);
    if (block.moves) currents.push_back(region);
  }
  simulation.setCurrents(currents);
  if (reached.empty()) {
    openness = {};
    return;
  }
  gl::fit(openness, "water openness with the flow", bodies.size(), bodies.format());
  openness.copyFrom(bodies, {{0, 0}, bodies.size()}, {0, 0});
  gl::Pass pass(device, "water shores");
  pass.read(flow.inputs() + simulation.inputs())
      .read("uBodies", bodies)
      .write("uOpenness", openness)
      .use({"render/water/flow_openness.comp"})
      .set("uSolverDepth", grid.depth);
  gl::dispatchOver(pass, texelsOf(reached, bodies.size()));
}

}  // namespace thaw::render
