#include <algorithm>

#include "effects/toon/studio.hpp"
#include "render/meshes/roofs.hpp"
#include "support/catch.hpp"
#include "support/gpu.hpp"

using namespace thaw;
using namespace thaw::test::studio;

namespace {

/// A white square of 2 m that faces +Z, over which u runs from 0 to `across`.
Mesh squareOf(Part part, float across = 1) {
  Mesh mesh;
  for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, 1)})
    mesh.vertices.push_back({.position = {corner, 0}, .normal = {0, 0, 1}, .uv = {(corner.x + 1) / 2 * across, 0.5F}});
  mesh.indices = {0, 1, 2, 0, 2, 3};
  part.indexCount = 6;
  mesh.parts = {part};
  finishMesh(mesh);
  return mesh;
}

/// Adds a model whose longest side is 2 m.
std::uint32_t addModel(Engine& engine, Mesh mesh, vec3 position = vec3(0), vec3 color = vec3(1),
                       vec3 rotation = vec3(0)) {
  static int count = 0;
  scene::ObjectSpec spec;
  spec.model = fmt::format("model-{}", ++count);
  spec.size = 2.0F;
  spec.position = position;
  spec.color = color;
  spec.rotation = rotation;
  engine->scene().adopt(spec.model, std::make_shared<const io::Model>(io::Model{std::move(mesh)}));
  return engine->scene().put(spec);
}

Engine bareStudio(const std::string& objects = "") {
  return start(kFront, objects, R"("toon.snow_amount": 0, "sky.haze": 0, "toon.outline_width": 0.05)");
}

vec3 colorOf(Engine& engine, float x = 0, float y = 0) {
  const FloatImage picture = engine->linearPicture(kSize);
  return {at(picture, x, y, 0), at(picture, x, y, 1), at(picture, x, y, 2)};
}

const auto kRedThenBlue = std::make_shared<const Image>(Image{{2, 1}, 4, {255, 0, 0, 255, 0, 0, 255, 255}});

}  // namespace

TEST_CASE("A part's texture has its own wrap and filter", "[meshes]") {
  const auto colorsWith = [](Sampler sampler, std::initializer_list<float> us) {
    Engine engine = bareStudio();
    addModel(engine, squareOf({.texture = kRedThenBlue, .sampler = sampler}, 2));
    std::string colors;
    for (const float u : us) {
      const vec3 color = colorOf(engine, u - 1);
      colors += color.r > 8 * color.b ? 'r' : color.b > 8 * color.r ? 'b' : '~';
    }
    return colors;
  };
  CHECK(colorsWith({}, {0.25F, 0.45F, 0.75F, 1.25F, 1.75F}) == "r~brb");
  CHECK(colorsWith({.wrapU = TextureWrap::Clamp}, {0.25F, 1.25F, 1.75F}) == "rbb");
  CHECK(colorsWith({.wrapU = TextureWrap::Mirror}, {0.25F, 1.25F, 1.75F}) == "rbr");
  CHECK(colorsWith({.wrapV = TextureWrap::Clamp, .nearest = true}, {0.45F, 0.55F, 1.25F}) == "rbr");
}

TEST_CASE("A see-through part lets one minus its alpha through, and an invisible one all", "[meshes]") {
  const std::string behind = GENERATE("", R"({"shape": "box", "size": 1, "position": [0, 0, -6], "color": [0, 1, 0]})");
  Engine engine = bareStudio(behind);
  const vec3 background = colorOf(engine);
  const auto seenWith = [&](Mesh mesh) {
    const std::uint32_t id = addModel(engine, std::move(mesh), vec3(0), {1, 0, 0});
    const vec3 color = colorOf(engine);
    engine->scene().remove(id);
    return color;
  };
  const vec3 solid = seenWith(squareOf({}));
  for (const float opacity : {0.0F, 0.3F, 0.7F, 1.0F}) {
    const vec3 seen = seenWith(squareOf({.alphaMode = AlphaMode::Blend, .opacity = opacity}));
    CHECK(glm::distance(seen, glm::mix(background, solid, opacity)) < 0.01F);
  }
  Mesh faded = squareOf({.alphaMode = AlphaMode::Blend, .opacity = 0.5F});
  for (Vertex& vertex : faded.vertices) vertex.color[3] = 102;
  CHECK(glm::distance(seenWith(faded), glm::mix(background, solid, 0.2F)) < 0.01F);
  CHECK(seenWith(squareOf({.alphaCutoff = 0.5F, .alphaMode = AlphaMode::Mask, .opacity = 0.4F})) == background);
}

TEST_CASE("See-through objects are blended from the farthest, and on both sides of water", "[meshes]") {
  const Part glass{.alphaMode = AlphaMode::Blend, .opacity = 0.8F};
  for (const float side : {1.0F, -1.0F}) {
    Engine engine = bareStudio();
    addModel(engine, squareOf(glass), {0, 0, 3 * side}, {1, 0, 0});
    addModel(engine, squareOf(glass), {0, 0, -3 * side}, {0, 1, 0});
    const vec3 color = colorOf(engine);
    CHECK((color.r - color.g) * side > 0.3F);
  }
  for (const float height : {0.4F, -0.2F}) {
    Engine engine = start(kTop, "", R"("toon.snow_amount": 0)", "pool");
    const vec3 water = colorOf(engine);
    addModel(engine, squareOf(glass), {0, height, 0}, {1, 0, 0}, {-90, 0, 0});
    INFO(height);
    CHECK(colorOf(engine).r > water.r + 0.15F);
  }
}

TEST_CASE("An emissive part adds its colour times its texture, in the dark too", "[meshes]") {
  Engine engine = bareStudio();
  set(engine, {{"sky.sun_strength", 0.0F}, {"sky.ambient", 0.0F}});
  addModel(engine,
           squareOf({.emissive = {2, 1, 0.5F}, .emissiveTexture = kRedThenBlue, .emissiveSampler = {.nearest = true}}),
           vec3(0), vec3(0));
  CHECK(glm::distance(colorOf(engine, -0.5F), vec3(2, 0, 0)) < 0.02F);
  CHECK(glm::distance(colorOf(engine, 0.5F), vec3(0, 0, 0.5F)) < 0.02F);
}

TEST_CASE("No outline hides what is inside a dome, or behind the back of a sheet", "[meshes]") {
  const std::string shape = GENERATE("sphere", "box", "sheet");
  Mesh mesh = shape == "sheet" ? squareOf({}) : scene::findShape(shape).build(0);
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i], mesh.indices[i + 1]);
  for (Vertex& vertex : mesh.vertices) vertex.normal = -vertex.normal;
  finishMesh(mesh);
  Engine engine = bareStudio(R"({"shape": "sphere", "size": 0.5, "position": [0, 0, -0.4], "color": [1, 0, 0]})");
  addModel(engine, mesh, vec3(0), {0, 0, 1});
  const vec3 inside = colorOf(engine);
  CHECK(inside.r > 0.1F);
  CHECK(inside.r > 3 * inside.b);
}

TEST_CASE("Flakes and rain do not fall through a roof far from the origin", "[meshes]") {
  const float x = GENERATE(80.0F, -900.0F);
  Engine engine = start(kFront, fmt::format(R"({{"shape": "box", "size": [90, 0.2, 90], "position": [{}, 20, 0]}})", x),
                        R"("weather.snowfall": 1, "weather.rain": 1)");
  const auto showsParticlesAt = [&](float cameraX) {
    engine->camera() = {{cameraX, 0, 0}, {cameraX, 0, -1}, 40};
    set(engine, {{"render.particles", false}});
    const FloatImage clear = engine->linearPicture(kSize);
    set(engine, {{"render.particles", true}});
    return engine->linearPicture(kSize).values != clear.values;
  };
  CHECK(showsParticlesAt(0));
  CHECK(!showsParticlesAt(x));
}

TEST_CASE("A roof shelters what is under it, and no more, however far away the camera is", "[meshes]") {
  Engine engine =
      start(kFront, R"({"shape": "box", "size": [14, 0.2, 14], "position": [80, 2.5, 0]})", R"("weather.rain": 1)");
  render::Meshes meshes(test::device());
  render::Roofs roofs(test::device(), meshes);
  for (const vec3 eye : {vec3(80, 1, 3), vec3(0), vec3(80, 50, 300)}) {
    // Under the roof's edge, beside it, and over it.
    const std::vector<vec4> sheltered = test::probe(R"(#include "render/meshes/roofs.glsl"
      vec4 probe(int i) { return vec4(underRoof(i == 0 ? vec3(86, 0, 6) : i == 1 ? vec3(88, 0, 0) : vec3(80, 3, 0))); })",
                                                    3, roofs.update(engine->world(), eye));
    CHECK(vec3(sheltered[0].x, sheltered[1].x, sheltered[2].x) == vec3(1, 0, 0));
  }
}
