// Each test puts the converted values into the formula of a tutorial's shader, and holds the result against Thaw's
// GLSL.
#include <fmt/format.h>

#include "base/noise.hpp"
#include "export/unity_export.hpp"
#include "io/image.hpp"
#include "support/catch.hpp"

using namespace thaw;
using namespace thaw::test;

TEST_CASE("The snow tutorial decays, slopes and repeats its noise as Thaw does", "[export][unity]") {
  const UnityExport package({"snow.decay_seconds=10", "snow.field_size=50", "snow.texel_size=0.03",
                             "snow.normal_strength=1.5", "snow.noise_scale=3", "snow.color=0.2,0.4,0.8"});
  const nlohmann::json snow = package.tutorial("snow");
  CHECK(std::pow(snow["_Decay"].get<double>(), 60 * 10) == Approx(0.01).epsilon(1e-3));
  CHECK(snow["_SnowFieldSize"] == nlohmann::json{50, 50, 0, 0});
  CHECK(snow["_resolution"] == 2048);
  CHECK(package.bundle.files.contains(snow["_NoiseTex"]));
  CHECK(io::decodeImage(package.bundle.files.at(snow["_SnowTex"])).values ==
        std::vector<std::uint8_t>{51, 102, 204, 255});

  // The depth grows by 2 a metre along X.
  useInGlsl(package.values);
  const vec4 thaw = probe(R"(#include "effects/snow/material/surface.glsl"
#include "params/snow_block.glsl"
vec4 probe(int i) {
  SnowPoint at = SnowPoint(vec2(0.0), vec2(0.0), 1.0, MarkShape(vec2(2.0, 0.0), 0.5, 0.0), 0.01, 1.0);
  return vec4(normalFromSlope(markSlopes(snow, at).total), snow.noiseScale / kFloorNoiseSide);
})")[0];
  const float rightMinusLeft = 2 * (2 * 50.0F / 2048);
  const vec3 normal = glm::normalize(vec3(-rightMinusLeft * snow["_HeightScale"].get<float>(), 1, 0));
  CHECK(glm::distance(normal, vec3(thaw)) < 1e-4F);
  CHECK(snow["_NoiseScale"].get<float>() / 50 == Approx(thaw.w));

  const nlohmann::json lasting = UnityExport({"snow.decay_seconds=0"}).tutorial("snow");
  CHECK(lasting["_Decay"] == 1);
  CHECK(std::pow(0.01F, 1 / 60.0F / lasting["_decaySeconds"].get<float>()) == 1);
}

TEST_CASE("The toon tutorial's cover lies where Thaw's does, and grows as fast", "[export][unity][property]") {
  Random random(7);
  for (const float amount : {0.0F, 0.02F, 0.3F, 0.7F, 1.0F}) {
    const char* threshold = amount == 0.3F ? "tutorial" : "corrected";
    const UnityExport package({fmt::format("toon.snow_amount={}", amount), fmt::format("toon.threshold={}", threshold),
                               fmt::format("toon.snow_coverage={}", random.between(0.4F, 0.9F)),
                               fmt::format("toon.snow_hardness={}", random.between(1, 10)),
                               "toon.target_snow_amount=0.35", "toon.snow_direction=0,0,0",
                               "toon.shadow_smoothness=0"});
    const nlohmann::json toon = package.tutorial("toon");
    useInGlsl(package.values);
    constexpr int kWeights = 101;
    const std::vector<vec4> thaw = probe(R"(#include "effects/toon/material/cover.glsl"
#include "params/toon_block.glsl"
vec4 probe(int i) {
  float now = coverThreshold(toon, toon.snowAmount);
  float fallInASecond = coverThreshold(toon, 0.0) - coverThreshold(toon, toon.growthSpeed);
  return vec4(edgeMask(toon, float(i) / 100.0 - now, 0.0), coverThreshold(toon, toon.targetSnowAmount), fallInASecond, 0.0);
})",
                                         kWeights);
    const float coverage = toon["_SnowCoverage"];
    const float edge = coverage - toon["_SnowAmount"].get<float>();
    const float halfWidth = 0.1F / toon["_SnowHardness"].get<float>();
    for (int i = 0; i < kWeights; ++i) {
      const float mask = glm::smoothstep(edge - halfWidth, edge + halfWidth, static_cast<float>(i) / 100);
      REQUIRE(mask == Approx(thaw[i].x).margin(1e-3));
    }
    CHECK(coverage - toon["_targetSnowAmount"].get<float>() == Approx(thaw[0].y));
    CHECK(toon["_growthSpeed"].get<float>() == Approx(thaw[0].z));
    CHECK((coverage <= 1 || toon["_SnowAmount"] == 0));
    CHECK(toon["_SnowDirection"] == nlohmann::json{0, 1, 0, 0});
    CHECK(toon["_ShadowSmoothness"] > 0);
  }
}

TEST_CASE("The water tutorial shifts the picture as far as Thaw shifts the bed", "[export][unity]") {
  scene::Description scene;
  scene.camera = {{0, 6, 0}, vec3(0), 40};
  scene.water.emplace_back().depth = 1.2F;
  const UnityExport package(
      {"water.refraction_strength=2", "water.interact_refraction=3", "water.wave_height=0.0002", "water.flow_speed=0.3",
       "water.normal_map_size=4", "weather.wind_speed=6", "water.wind_waves=0.01"},
      scene);
  const nlohmann::json water = package.tutorial("water");
  useInGlsl(package.values);
  // The eye looks straight down. First come this wind's ripples, which a normal map of slope 0.25 stands for. Then a
  // disturbance of strength 1 and radius 0.5 m has the slope of its cone. Both are gentle, as Thaw limits large shifts.
  const std::vector<vec4> thaw = probe(R"(#include "effects/water/material/refraction.glsl"
#include "params/water_block.glsl"
uniform sampler2D uNoise;
vec4 probe(int i) {
  float focal = 1.0 / tan(radians(20.0));
  Screen screen;
  screen.clipFromWorld = mat4(vec4(focal, 0, 0, 0), vec4(0, 0, 0, -1), vec4(0, focal, 0, 0), vec4(0, 0, 0, 6));
  screen.rayFromUv = mat3(0.0);
  screen.eye = vec3(0.0, -1.0, 0.0);
  screen.size = vec2(256.0);
  screen.nearPlane = 100.0;
  screen.depthOffset = 0.0;
  screen.halfDepth = false;
  WaterSurface surface;
  surface.position = vec3(0.0);
  surface.toEye = vec3(0.0, 1.0, 0.0);
  surface.windSlope = vec2(i == 0 ? 0.0005 : 0.0, 0.0);
  surface.disturbanceSlope = vec2(i == 1 ? water.waveHeight / 0.5 : 0.0, 0.0);
  WaterPixel pixel = WaterPixel(vec2(0.5), 6.0, 0.0, 1.0, false, 0.0, kNothingNear, -1.0, 1.0);
  return vec4(refractedBed(water, WaterFeatures(true, false, true, true), screen, pixel, surface, 1.2, uNoise).uv - 0.5, 0.0, 0.0);
})",
                                       2);
  CHECK(0.25F * water["_RefractionStrength"].get<float>() == Approx(thaw[0].x).epsilon(0.01));
  CHECK(glm::length(vec2(water["_InteractRefraction"].get<float>())) == Approx(thaw[1].x).epsilon(0.01));
  CHECK(glm::length(vec2(water["_FlowSpeed"].get<float>())) * 4 == Approx(0.3));
}
