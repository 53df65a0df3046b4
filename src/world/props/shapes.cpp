#include "world/props/shapes.hpp"

#include "base/error.hpp"
#include "world/props/builders.hpp"

namespace thaw::scene {
namespace {

constexpr vec3 kFirelight{1.0F, 0.52F, 0.18F};

template <kit::Builder* Add>
Mesh build(std::uint32_t seed) {
  Mesh mesh;
  Random random(seed);
  Add(mesh, random);
  finishMesh(mesh);
  return mesh;
}

}  // namespace

std::span<const Shape> shapes() {
  using enum Shape::Motion;
  static const std::vector<Shape> all{
      {.name = "box", .build = build<kit::box>},
      {.name = "sphere", .build = build<kit::sphere>, .motion = Rolls},
      {.name = "cylinder", .build = build<kit::cylinder>},
      {.name = "cone", .build = build<kit::cone>},
      {.name = "capsule", .build = build<kit::capsule>},
      {.name = "torus", .build = build<kit::torus>},
      {.name = "walker", .build = build<kit::walker>, .motion = Walks, .draft = 0.65F},

      {.name = "pine", .build = build<kit::pine>, .rooted = true, .grows = true, .crown = 0.9F, .trunk = 0.22F},
      {.name = "far-pine", .build = build<kit::farPine>, .rooted = true, .grows = true, .crown = 0.6F, .trunk = 0.3F},
      {.name = "bare-tree",
       .build = build<kit::bareTree>,
       .rooted = true,
       .grows = true,
       .crown = 0.2F,
       .trunk = 0.22F},
      {.name = "bush", .build = build<kit::bush>, .rooted = true, .grows = true, .crown = 0.4F, .trunk = 0.6F},
      {.name = "reeds", .build = build<kit::reeds>, .rooted = true, .sway = 0.2F, .passable = true},
      {.name = "stump", .build = build<kit::stump>, .rooted = true},
      {.name = "log-pile", .build = build<kit::logPile>, .rooted = true},
      {.name = "boulder", .build = build<kit::boulder>, .rooted = true},
      {.name = "rock", .build = build<kit::rock>, .rooted = true},
      {.name = "crag", .build = build<kit::crag>, .rooted = true},
      {.name = "pebbles", .build = build<kit::pebbles>, .rooted = true, .passable = true},
      {.name = "pond-weed",
       .build = build<kit::pondWeed>,
       .rooted = true,
       .grows = true,
       .sway = 0.3F,
       .passable = true},
      {.name = "driftwood", .build = build<kit::driftwood>, .rooted = true},
      {.name = "tiles", .build = build<kit::tiles>, .rooted = true},

      {.name = "cabin",
       .build = build<kit::cabin>,
       .rooted = true,
       .plinth = 0.2F,
       .lamps = {{kit::kCabinLamps[0], kFirelight * 1.4F},
                 {kit::kCabinLamps[1], kFirelight},
                 {kit::kCabinLamps[2], kFirelight}},
       .chimney = vec3(2.62F, 5.2F, -0.75F)},
      {.name = "fence", .build = build<kit::fence>, .rooted = true},
      {.name = "jetty", .build = build<kit::jetty>, .rooted = true, .standsAtWaterline = true},
      {.name = "post", .build = build<kit::post>, .rooted = true},
      {.name = "lantern",
       .build = build<kit::lantern>,
       .rooted = true,
       .lamps = {{kit::kLanternFlame, kFirelight * 1.6F}}},
      {.name = "signpost", .build = build<kit::signpost>, .rooted = true},
      {.name = "parasol", .build = build<kit::parasol>, .rooted = true},
      {.name = "snowman", .build = build<kit::snowman>, .rooted = true},

      {.name = "snowball",
       .build = build<kit::snowball>,
       .motion = Rolls,
       .gathers = true,
       .press = 0.7F,
       .draft = 0.7F,
       .density = 300},
      {.name = "ball", .build = build<kit::ball>, .motion = Rolls, .press = 0.3F, .draft = 0.2F, .density = 12},
      {.name = "crate", .build = build<kit::crate>, .press = 0.5F, .draft = 0.5F},
      {.name = "barrel", .build = build<kit::barrel>, .press = 0.5F, .draft = 0.55F},
      {.name = "sledge",
       .build = build<kit::sledge>,
       .press = 0.4F,
       .draft = 0.4F,
       .density = 25,
       .hitch = kit::kSledgeBar},
      {.name = "rope", .build = build<kit::rope>, .press = 0.1F, .passable = true},
      {.name = "skis", .build = build<kit::skis>, .press = 0.25F, .draft = 0.15F},
      {.name = "shovel", .build = build<kit::shovel>, .press = 0.5F, .density = 5, .blade = kit::kShovelBlade},
      {.name = "plough",
       .build = build<kit::plough>,
       .press = 0.8F,
       .draft = 1,
       .density = 130,
       .blade = kit::kPloughBlade},
      {.name = "boat", .build = build<kit::boat>, .press = 0.4F, .draft = 0.2F, .density = 40},
      {.name = "buoy", .build = build<kit::buoy>, .draft = 0.24F},
      {.name = "duck", .build = build<kit::duck>, .press = 0.15F, .draft = 0.2F, .density = 20},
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
