#include "render/water/openness.hpp"

namespace thaw::render {

gl::Texture drawOpenness(gl::Device& device, Meshes& meshes, const scene::Scene& scene,
                         const std::vector<Outline>& outlines, const gl::Inputs& inputs, int resolution, bool follows) {
  const ivec2 size(resolution);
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

  gl::Texture openness("water openness", size, gl::Format::R32F, gl::Filter::Point);
  BodyBlock block;
  gl::Pass pass(device, "water shores", {&openness, nullptr, vec4(0)}, {gl::Blend::Max});
  pass.read(inputs)
      .read("uSolid", solid)
      .useFullScreen("render/water/openness.frag")
      .set("uFollows", static_cast<int>(follows));
  for (std::size_t i = 0; i < outlines.size(); ++i)
    pass.read(block.of(scene, scene.water()[i], outlines[i])).drawFullScreen();
  return openness;
}

}  // namespace thaw::render
