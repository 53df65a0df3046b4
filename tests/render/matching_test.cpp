// The light, the grading and the ground's maps, read back from the real shaders.
#include <fmt/format.h>

#include <random>

#include "base/color.hpp"
#include "base/error.hpp"
#include "io/radiance.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"
#include "support/files.hpp"

using namespace thaw;

namespace {

vec3 directionOf(float heading, float elevation) {
  return atHeight(headingVector(glm::radians(heading)) * std::cos(glm::radians(elevation)),
                  std::sin(glm::radians(elevation)));
}

/// An equirectangular image whose middle is towards -Z, and whose right half is towards +X.
FloatImage panoramaImage(const std::function<vec3(vec3)>& radianceAt) {
  FloatImage image{{384, 192}, 3};
  for (int i = 0; i < 384 * 192; ++i) {
    const vec2 uv = (vec2(i % 384, i / 384) + 0.5F) / vec2(image.size);
    const vec3 radiance = radianceAt(directionOf(180 - 360 * (uv.x - 0.5F), 90 - 180 * uv.y));
    image.values.insert(image.values.end(), {radiance.r, radiance.g, radiance.b});
  }
  return image;
}

/// A run-length coded Radiance file, 8 by 4, of the colour (4, 2, 1).
std::string uniformHdr() {
  std::string bytes = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 4 +X 8\n";
  for (int row = 0; row < 4; ++row) bytes += std::string("\2\2\0\10\x88\x80\x88\x40\x88\x20\x88\x83", 12);
  return bytes;
}

struct LightRead {
  vec3 sunDirection, sun, ambientUp, ambientDown, zenith, thickHaze;
};

LightRead lightOf(engine::Engine& engine) {
  engine.linearPicture({8, 8});
  const std::vector<vec4> read = test::probe(R"(#include "common/light.glsl"
    vec4 probe(int i) {
      vec3 all[] = {light.sunDirection, light.sunColor, ambientLight(vec3(0, 1, 0)), ambientLight(vec3(0, -1, 0)),
                    light.zenith, applyHaze(vec3(0), -1e5 * normalize(light.sunDirection * vec3(1, 0, 1)))};
      return vec4(all[i], 0);
    })",
                                             6);
  return {read[0], read[1], read[2], read[3], read[4], read[5]};
}

bool isNear(vec3 got, vec3 wanted, float share) {
  UNSCOPED_INFO(fmt::format("{} {} {} for {} {} {}", got.x, got.y, got.z, wanted.x, wanted.y, wanted.z));
  return glm::distance(got, wanted) <= share * glm::length(wanted);
}

template <class T>
vec3 colorOf(const Pixels<T>& image, int x, int y) {
  return {image.at(x, y, 0), image.at(x, y, 1), image.at(x, y, 2)};
}

vec3 middleOf(engine::Engine& engine) { return colorOf(engine.linearPicture({9, 9}), 4, 4); }

std::unique_ptr<engine::Engine> emptySky() {
  return test::start(R"({"base": "studio", "params": {"sky.backdrop": false}})");
}

/// Bare, matte, level snow from above, 4 m each way, with +X to the right and +Z down. A low sun stands at +X.
std::unique_ptr<engine::Engine> plainSnow(std::string_view fields = "") {
  return test::start(fmt::format(R"({{"base": "flat", {}
    "camera": {{"position": [0, 2, 0], "target": [0, 0, 0], "fov": 90}},
    "params": {{"snow.ridges": 0, "snow.grain": 0, "snow.glints": 0, "snow.subsurface": 0, "snow.smoothness": 0,
                "snow.noise_floor": 0, "sky.ambient": 0, "sky.haze": 0, "sky.sun_elevation": 14, "sky.sun_direction": 90}}}})",
                                 fields));
}

std::string writeRow(const test::TempFolder& folder, const std::string& name, const std::vector<vec3>& texels) {
  Image image{{std::ssize(texels), 1}};
  for (const vec3 texel : texels) {
    for (int i = 0; i < 4; ++i) image.values.push_back(std::lround(255 * vec4(texel, 1)[i]));
  }
  io::writePng(folder / name, image);
  return io::textFromPath(folder / name);
}

}  // namespace

TEST_CASE("A uniform panorama gives its radiance as the sky, the ambient light and the haze, and no sun", "[match]") {
  const test::TempFolder folder;
  const auto engine = emptySky();
  const std::string hdr = io::textFromPath(folder.write("sky.hdr", uniformHdr()));
  const std::string png = writeRow(folder, "sky.png", {vec3(0.6F, 0.8F, 1)});
  for (const auto& [path, radiance] : {std::pair(hdr, vec3(4, 2, 1)), {png, linearFromSrgb({0.6F, 0.8F, 1})}}) {
    engine->apply(scene::Set{{{"sky.panorama", path}, {"sky.panorama_strength", 0.5F}}});
    const LightRead light = lightOf(*engine);
    for (const vec3 color : {light.ambientUp, light.ambientDown, light.thickHaze, middleOf(*engine)})
      CHECK(isNear(color, 0.5F * radiance, 0.01F));
    CHECK(luminance(light.sun) < 1e-3F);
  }
}

TEST_CASE("A bright spot in a panorama gives the sun's direction and its irradiance, at any turn", "[match]") {
  const test::TempFolder folder;
  const auto engine = emptySky();
  std::mt19937 random(17);
  const auto upTo = [&](float most) { return std::uniform_real_distribution<float>(0, most)(random); };
  constexpr float kRadius = glm::radians(4.0F);
  const vec3 sky{0.2F, 0.3F, 0.6F};
  const vec3 spot{300, 240, 120};
  for (int i = 0; i < 3; ++i) {
    const float heading = i == 0 ? 0 : upTo(360);  // The first lies across the image's seam.
    const float elevation = 8 + upTo(70);
    const float turn = upTo(360);
    const io::Path file = folder / fmt::format("{}.exr", i);
    io::writeExr(file, panoramaImage([&](vec3 direction) {
                   return sky + spot * static_cast<float>(glm::dot(direction, directionOf(heading, elevation)) >
                                                          std::cos(kRadius));
                 }));
    engine->apply(scene::Set{{{"sky.panorama", io::textFromPath(file)}, {"sky.panorama_turn", turn}}});
    const LightRead light = lightOf(*engine);
    CHECK(isNear(light.sunDirection, directionOf(heading + turn, elevation), 0.005F));
    // A disc's irradiance is pi L sin^2 of its radius, and a matte surface shows that over pi.
    CHECK(isNear(light.sun, spot * std::sin(kRadius) * std::sin(kRadius), 0.08F));
    CHECK(isNear(light.ambientUp, sky, 0.01F));
    // The spot is drawn where the light comes from.
    engine->camera() = {vec3(0, 50, 0), vec3(0, 50, 0) + light.sunDirection, 5};
    CHECK(middleOf(*engine).r > 50);
  }
}

TEST_CASE("Water mirrors a panorama at every quality", "[match]") {
  const test::TempFolder folder;
  // Green only towards -Z, which the smooth sky that stands for a panorama cannot show.
  io::writeExr(folder / "sky.exr", panoramaImage([](vec3 way) { return vec3(0.3F, way.z < -0.8F ? 3 : 0.3F, 0.3F); }));
  const auto engine = test::start(R"({"base": "flat", "terrain": "none", "water": [{"open": true, "level": 0}],
    "params": {"sky.sun_strength": 0, "sky.haze": 0, "water.resolution": 256}})");
  const std::string quality = GENERATE("low", "high");
  engine->apply(scene::Set{{{"sky.panorama", io::textFromPath(folder / "sky.exr")}, {"quality", quality}}});
  const auto greenTowards = [&](float z) {
    engine->camera() = {{0, 1, 0}, {0, 0, z}, 10};
    return colorOf(engine->linearPicture({33, 33}), 16, 16).g;
  };
  CHECK(greenTowards(-5) > greenTowards(5) + 0.5F);
}

TEST_CASE("A damaged panorama is refused by name and changes nothing, and values that are not light are dropped",
          "[match]") {
  const test::TempFolder folder;
  const auto engine = emptySky();
  const std::string cut = io::textFromPath(folder.write("cut.hdr", uniformHdr().substr(0, uniformHdr().size() - 5)));
  CHECK(test::mentions(test::messageOf<BadInput>([&] {
                         engine->apply(scene::Set{{{"sky.panorama", cut}}});
                       }),
                       "cut.hdr"));
  CHECK(std::get<std::string>(engine->values().get("sky.panorama")).empty());

  io::writeExr(folder / "odd.exr", {{1, 1}, 3, {NAN, -1, INFINITY}});
  CHECK(io::readRadiance(folder / "odd.exr", 16).values == std::vector<float>{0, 0, 65504, 1});
}

TEST_CASE("The sun, the sky and the haze take the colours that are chosen", "[match]") {
  const auto engine = emptySky();
  const vec3 sun{0.6F, 1, 0.7F};
  const vec3 sky{0.8F, 0.3F, 0.2F};
  const vec3 haze{0.9F, 0.6F, 0.2F};
  engine->apply(scene::Set{{{"sky.sun_elevation", 22.0F}, {"sky.haze", 1.0F}}});
  const LightRead before = lightOf(*engine);
  engine->apply(scene::Set{{{"sky.sun_color", sun}, {"sky.color", sky}, {"sky.haze_color", haze}}});
  const LightRead light = lightOf(*engine);
  CHECK(isNear(glm::normalize(light.sun), glm::normalize(linearFromSrgb(sun)), 0.01F));
  CHECK(isNear(light.zenith, linearFromSrgb(sky), 0.03F));
  CHECK(isNear(light.thickHaze, linearFromSrgb(haze), 0.03F));
  CHECK(light.ambientUp.r > 2 * before.ambientUp.r);
}

TEST_CASE("Grading follows its formulas", "[match]") {
  const auto engine = test::start(R"({"base": "studio", "params": {"render.vignette": 0, "render.bloom": 0}})");
  const auto shown = [&](const params::Overrides& grading) {
    const params::Values usual = engine->values();
    engine->apply(scene::Set{grading});
    const vec3 color = colorOf(engine->picture({9, 9}), 4, 0) / 255.0F;
    engine->setValues(usual);
    return color;
  };
  const vec3 plain = shown({});
  CHECK(isNear(linearFromSrgb(shown({{"render.saturation", 0.0F}})), vec3(luminance(linearFromSrgb(plain))), 0.015F));
  CHECK(isNear(shown({{"render.contrast", 2.0F}}), plain * plain / (plain * plain + (1.0F - plain) * (1.0F - plain)),
               0.01F));
  // Tungsten light, CIE illuminant A, has these linear sRGB values. Balancing for it divides them out.
  const vec3 tungsten{1.845F, 0.826F, 0.233F};
  const vec3 gains =
      linearFromSrgb(shown({{"render.white_balance", 2856.0F}, {"render.exposure", -2.0F}})) / linearFromSrgb(plain);
  CHECK(isNear(glm::normalize(gains * tungsten), glm::normalize(vec3(1)), 0.1F));
  CHECK(shown({{"render.tint", 1.0F}}).g < plain.g);
}

TEST_CASE("A tilted normal map changes the sunlight as the cosine does", "[match]") {
  const test::TempFolder folder;
  const auto engine = plainSnow();
  // The snow's answer to N.L, from effects/snow/material/lighting.glsl.
  const auto response = [](float degrees) {
    const float facing = std::sin(glm::radians(degrees)) - 0.013F;
    return facing / (facing + 0.58F);
  };
  const float level = middleOf(*engine).r;
  const float tilt = std::sin(glm::radians(8.8F));  // Eight bits hold this exactly.
  const std::string right = writeRow(folder, "right.png", {vec3(0.5F + tilt / 2, 0.5F, 1)});
  const std::string up = writeRow(folder, "up.png", {vec3(0.5F, 0.5F + tilt / 2, 1)});
  for (const auto& [map, sun, flip, degrees] : {std::tuple(right, 90.0F, false, 8.8F),
                                                {right, 270.0F, false, -8.8F},
                                                {up, 180.0F, false, 8.8F},
                                                {up, 180.0F, true, -8.8F}}) {
    engine->apply(scene::Set{{{"snow.normal_map", map}, {"sky.sun_direction", sun}, {"snow.flip_green", flip}}});
    CHECK(middleOf(*engine).r / level == Approx(response(14 + degrees) / response(14)).epsilon(0.03));
  }
}

TEST_CASE("Each material takes its own roughness map and its own tiling", "[match]") {
  struct Material {
    std::string fields;
    std::string prefix;
    std::string smoothness;
  };
  const Material material =
      GENERATE(Material{"", "snow.", "snow.smoothness"},
               Material{R"("events": [{"type": "line", "from": [-9, 0], "to": [9, 0], "radius": 4, "strength": 1}],)",
                        "snow.dirt_", "snow.packed_smoothness"},
               Material{R"("water": [{"size": [30, 30], "level": -0.2, "depth": 0.5}],)", "snow.shore_", ""});
  INFO(material.prefix);
  const test::TempFolder folder;
  const auto engine = plainSnow(material.fields);
  engine->apply(scene::Set{{{"sky.sun_elevation", 80.0F}, {"snow.dirt_visibility", 1.0F}}});
  const auto with = [&](const params::Overrides& params) {
    engine->apply(scene::Set{params});
    return engine->linearPicture({65, 65});
  };
  const FloatImage plain = with({});
  const FloatImage mapped = with({{material.prefix + "roughness_map", writeRow(folder, "rough.png", {vec3(0.2F)})}});
  CHECK(mapped.values != plain.values);
  if (!material.smoothness.empty()) {
    const FloatImage set = with({{material.prefix + "roughness_map", std::string()}, {material.smoothness, 0.8F}});
    for (int x = 0; x < 65; x += 4) CHECK(isNear(colorOf(mapped, x, 32), colorOf(set, x, 32), 0.005F));
  }

  engine->apply(scene::Set{{{"sky.sun_elevation", 20.0F}}});  // A high sun's glint would hide the stripes.
  const std::string stripes = writeRow(folder, "stripes.png", {vec3(0), vec3(1)});
  const auto repeatsAt = [&](float size) {
    const FloatImage image = with({{material.prefix + "map", stripes}, {material.prefix + "map_size", size}});
    float mean = 0;
    for (int x = 0; x < 65; ++x) mean += image.at(x, 32, 1) / 65;
    const auto isLight = [&](int x) { return image.at(x, 32, 1) > mean; };
    int changes = 0;
    for (int x = 1; x < 65; ++x) changes += isLight(x) != isLight(x - 1) ? 1 : 0;
    return changes / 2.0;
  };
  CHECK(repeatsAt(0.7F) == Approx(2 * repeatsAt(1.4F)).margin(1.5));
  CHECK(repeatsAt(0.7F) >= 4);
}

TEST_CASE("Wind ridges at twice the scale look the same from twice as far", "[match]") {
  const auto engine = plainSnow();
  engine->apply(scene::Set{{{"snow.ridges", 1.0F}}});
  const FloatImage near = engine->linearPicture({32, 32});
  engine->camera().position.y *= 2;
  const FloatImage unscaled = engine->linearPicture({32, 32});
  engine->apply(scene::Set{{{"snow.ridge_scale", 2.0F}}});
  const auto differenceFromNear = [&](const FloatImage& image) {
    float sum = 0;
    for (std::size_t i = 0; i < image.values.size(); ++i) sum += std::abs(image.values[i] - near.values[i]);
    return sum;
  };
  CHECK(differenceFromNear(engine->linearPicture({32, 32})) < 0.05F * differenceFromNear(unscaled));
}
