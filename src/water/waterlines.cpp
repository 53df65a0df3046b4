#include "water/waterlines.hpp"

#include "water/body.hpp"

namespace thaw::water {

void Waterlines::publish(const scene::Scene& scene, float reach) {
  const ivec2 size(512);
  if (!still_) {
    still_ = gl::Texture("still waterlines", size, gl::Format::Rgba8);
    all_ = gl::Texture("waterlines", size, gl::Format::Rgba8);
  }
  device_.publishBlock("Waterlines", vec4(reach));
  if (const std::pair wanted(scene.revision(), reach); std::exchange(stillFor_, wanted) != wanted) {
    still_.fill(vec4(0));
    for (const scene::Object& object : scene.objects()) {
      if (!object.moves) draw(still_, scene, object);
    }
  }
  all_.copyFrom(still_, {{0, 0}, size}, {0, 0});
  for (const scene::Object& object : scene.objects()) {
    if (object.moves) draw(all_, scene, object);
  }
  device_.publish("uWaterlines", all_);
}

void Waterlines::draw(const gl::Texture& target, const scene::Scene& scene, const scene::Object& object) {
  const Box bounds = object.bounds();
  const scene::WaterBody* body = bodyUnder(scene, bounds);
  if (body == nullptr) return;
  const bool standsInIt = bounds.min.y < body->level;
  if (object.moves && !standsInIt) return;
  meshes_.prepare(object);
  gl::Pass pass(device_, "waterlines", {&target}, {gl::Blend::Max});
  const auto drawWith = [&](std::initializer_list<std::string_view> files) {
    pass.use(files).set("uTransform", object.transform).set("uLevel", body->level);
    meshes_.drawPositions(pass, object);
  };
  if (standsInIt) drawWith({"water/waterline.vert", "water/waterline.geom", "water/waterline.frag"});
  if (object.moves) return;
  pass.setState({.blend = gl::Blend::Max, .clipPlane = true});
  drawWith({"water/plan.vert", "water/roof.frag"});
}

}  // namespace thaw::water
