#include "effects/water/waterlines.hpp"

#include "effects/water/body.hpp"

namespace thaw::water {

void Waterlines::publish(const scene::Scene& scene, float reach, int side) {
  const ivec2 size(side);
  if (still_.size() != size) {
    stillFor_.reset();
    still_ = gl::Texture("still waterlines", size, gl::Format::Rgba8);
    all_ = gl::Texture("waterlines", size, gl::Format::Rgba8);
  }
  device_.publishBlock("Waterlines", vec4(reach));
  if (const std::pair wanted(scene.revision(), reach); std::exchange(stillFor_, wanted) != wanted) {
    drawShores(scene);
    drawCuts(still_, scene, false);
  }
  all_.copyFrom(still_, {{0, 0}, size}, {0, 0});
  drawCuts(all_, scene, true);
  device_.publish("uWaterlines", all_);
}

void Waterlines::drawShores(const scene::Scene& scene) {
  gl::Pass pass(device_, "waterlines", {&still_, nullptr, vec4(0)}, {gl::Blend::Max});
  for (const scene::WaterBody& body : scene.water()) {
    publishBody(device_, scene, body);
    pass.useFullScreen("effects/water/shore.frag").drawFullScreen();
  }
}

void Waterlines::drawCuts(const gl::Texture& target, const scene::Scene& scene, bool moving) {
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
  pass.use({"effects/water/waterline.vert", "effects/water/waterline.geom", "effects/water/waterline.frag"});
  for (const auto& [object, level] : cuts) {
    pass.set("uTransform", object->transform).set("uLevel", level);
    meshes_.drawPositions(pass, *object);
  }
}

}  // namespace thaw::water
