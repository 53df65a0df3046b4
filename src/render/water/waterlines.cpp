#include "render/water/waterlines.hpp"

namespace thaw::render {

gl::Inputs Waterlines::draw(const scene::Scene& scene, const std::vector<Outline>& outlines, const gl::Inputs& inputs,
                            const Region& area, float reach, int side) {
  const ivec2 size(side);
  gl::fit(still_, "still waterlines", size, gl::Format::Rgba8, gl::Filter::Linear);
  gl::fit(all_, "waterlines", size, gl::Format::Rgba8, gl::Filter::Linear);
  const bool rose = levels_.moved(scene);
  if (const Key key{scene.revision(), {area.min, area.max}, reach, side};
      std::exchange(stillFor_, key) != key || rose) {
    reach_.uploadBlock(vec4(reach));
    drawShores(scene, outlines, inputs);
    drawCuts(still_, scene, inputs, false);
  }
  all_.copyFrom(still_, {{0, 0}, size}, {0, 0});
  drawCuts(all_, scene, inputs, true);
  return {{"uWaterlines", all_}, {"Waterlines", reach_}};
}

void Waterlines::drawShores(const scene::Scene& scene, const std::vector<Outline>& outlines, const gl::Inputs& inputs) {
  gl::Pass pass(device_, "waterlines", {&still_, nullptr, vec4(0)}, {gl::Blend::Max});
  pass.read(inputs).read("Waterlines", reach_).useFullScreen("render/water/shore.frag");
  for (std::size_t i = 0; i < outlines.size(); ++i)
    pass.read(body_.of(scene, scene.water()[i], outlines[i])).drawFullScreen();
}

void Waterlines::drawCuts(const gl::Texture& target, const scene::Scene& scene, const gl::Inputs& inputs, bool moving) {
  std::vector<std::pair<const scene::Object*, float>> cuts;
  for (const scene::Object& object : scene.objects()) {
    if (object.moves != moving) continue;
    const Box bounds = object.bounds();
    const scene::WaterBody* body = bodyUnder(scene, bounds);
    if (body == nullptr || bounds.min.y >= body->level) continue;
    meshes_.prepare(object);
    cuts.emplace_back(&object, body->level);
  }
  if (cuts.empty()) return;
  gl::Pass pass(device_, "waterlines", {&target}, {gl::Blend::Max});
  pass.read(inputs)
      .read("Waterlines", reach_)
      .use({"render/water/waterline.vert", "render/water/waterline.geom", "render/water/waterline.frag"});
  for (const auto& [object, level] : cuts) {
    pass.set("uTransform", object->transform).set("uLevel", level);
    meshes_.drawPositions(pass, *object);
  }
}

}  // namespace thaw::render
