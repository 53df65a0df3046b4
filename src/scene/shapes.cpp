#include "scene/shapes.hpp"

#include "base/error.hpp"
#include "scene/shapes/builders.hpp"

namespace thaw::scene {
namespace {

template <kit::Builder* Add>
io::Mesh build(std::uint32_t seed) {
  io::Mesh mesh;
  Random random(seed);
  Add(mesh, random);
  io::finishMesh(mesh);
  return mesh;
}

}  // namespace

std::span<const Shape> shapes() {
  using enum Shape::Motion;
  static const std::vector<Shape> all{
      {.name = "box", .build = build<kit::box>, .deck = 1.0F},
      {.name = "sphere", .build = build<kit::sphere>, .motion = Rolls},
      {.name = "cylinder", .build = build<kit::cylinder>},
      {.name = "cone", .build = build<kit::cone>},
      {.name = "capsule", .build = build<kit::capsule>},
      {.name = "torus", .build = build<kit::torus>},
      {.name = "walker", .build = build<kit::walker>, .motion = Walks, .draft = 0.65F},
  };
  return all;
}

const Shape& findShape(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Shape& shape : shapes()) {
    if (shape.name == name) return shape;
    names.push_back(shape.name);
  }
  throwUnknown("shape", name, names);
}

}  // namespace thaw::scene
