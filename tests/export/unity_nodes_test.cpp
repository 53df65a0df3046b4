// The nodes, used as the package says to, against Thaw's own field and solver. unity_hlsl_test.cpp shows that the HLSL
// does what this GLSL does.
#include "effects/snow/brushes.hpp"
#include "effects/snow/field.hpp"
#include "effects/water/simulation.hpp"
#include "export/unity_export.hpp"
#include "io/image.hpp"
#include "support/catch.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

/// One full-screen pass of a graph. `body` is GLSL that sets `result` from `uv`, `point`, `uSource` and `uStage`.
gl::Texture blit(const std::string& file, const std::string& body, int size, float side, const gl::Texture& source,
                 const gl::Inputs& more = {}, float stage = 0) {
  const std::string name = "blit" + exporting::digestOf(body) + ".frag";
  device().shaders().add(name, "#include \"" + file + R"("
uniform sampler2D uSource;
uniform sampler2D uNoise;
uniform float uSide;
uniform float uStage;
in vec2 vUv;
out vec4 result;
void main() {
  vec2 uv = vUv;
  vec2 point = (uv - 0.5) * uSide;
  result = vec4(0.0);
  )" + body + "\n}\n");
  const gl::Texture& noise = device().noise();
  gl::Texture target("blit", ivec2(size), gl::Format::Rgba32F);
  gl::Pass(device(), "blit", {&target})
      .read({{"uSource", source}, {"uNoise", noise}})
      .read(more)
      .useFullScreen(name)
      .set("uSide", side)
      .set("uStage", stage)
      .drawFullScreen();
  return target;
}

/// The largest difference in one of four channels, as a share of the largest value expected.
float worstShare(const std::vector<float>& found, const std::vector<float>& expected, int channel) {
  float error = 0;
  float largest = 0;
  for (std::size_t i = channel; i < expected.size(); i += 4) {
    error = std::max(error, std::abs(found[i] - expected[i]));
    largest = std::max(largest, std::abs(expected[i]));
  }
  return error / largest;
}

}  // namespace

TEST_CASE("The brush nodes press what Thaw's field holds", "[export][unity]") {
  const UnityExport package({"snow.field_size=10", "snow.texel_size=0.01", "snow.decay_seconds=8"});
  useInGlsl(package.values);
  constexpr int kSize = 128;
  constexpr float kSide = 1.28F;
  snow::Field field(device(), snow::FieldParams{package.values});
  field.add(snow::Line{{-0.4F, -0.3F}, {-0.3F, 0.3F}, 0.1F, 0.8F});
  field.add(snow::Stamp{snow::Imprint::ofImage(snow::builtInBrush("boot-left")), {0.2F, 0}, 0.2F, 0.7F, -kPi / 6});
  field.flush();
  field.decay(1);
  const gl::Texture thaw = blit("effects/snow/field.glsl", "result.z = depthOnLevel(point, 0.0);", kSize, kSide,
                                device().white(), field.inputs());

  // Unity's world is left-handed, so its left boot is the mirror image: the node takes the right one to match.
  Image image = io::decodeImage(package.bundle.files.at("Textures/Brushes/boot-right.png"));
  image.flipRows();
  gl::Texture walls("brush", image.size, gl::Format::Rgba8);
  walls.upload(image.values.data());
  const std::string nodes = "unity/snow_field.glsl";
  for (const float columns : {0.0F, 1.0F})
    walls = blit(nodes, "ThawSnowWalls_float(uSource, uv, uStage > 0.0, result.xy);", 3 * image.size.x, 1, walls, {},
                 columns);
  const gl::Texture marks = blit(nodes, R"(vec2 line, stamp;
  ThawSnowLine_float(point, 0.01, vec2(-0.4, -0.3), vec2(-0.3, 0.3), 0.1, 0.8, uNoise, line);
  ThawSnowStamp_float(point, 0.01, vec2(0.2, 0.0), -30.0, 0.2, 0.7, uSource, uNoise, stamp);
  ThawSnowDecay_float(max(line, stamp), 1.0, result.xy);)",
                                 kSize, kSide, walls);
  const gl::Texture shape = blit(nodes, "ThawSnowShape_float(uSource, uv, uSide, result);", kSize, kSide, marks);
  CHECK(worstShare(shape.read(), thaw.read(), 2) < 0.02F);
}

TEST_CASE("The wave nodes raise the waves that Thaw's solver does", "[export][unity]") {
  const UnityExport package;
  useInGlsl(package.values);
  constexpr int kSize = 256;
  constexpr float kSide = 16;
  constexpr float kSeconds = 0.5F;
  const water::Params params{package.values};
  water::Simulation simulation(device(), {vec2(-kSide / 2), kSide, 1.5F, kSize}, params);
  gl::Texture openness("openness", ivec2(kSize), gl::Format::R32F);
  openness.fill(vec4(1));
  simulation.step(params, {.splashes = {{{1, -2}, 0.2F, 0.8F}}}, openness, kSeconds);
  simulation.step(params, {}, openness, kSeconds);

  const auto pass = [&](const std::string& body, const gl::Texture& source, float stage = 0) {
    return blit("unity/waves.glsl", body, kSize, kSide, source, {}, stage);
  };
  const auto transform = [&](gl::Texture field) {
    for (const float stage : {0.0F, 1.0F, 2.0F, 3.0F})
      field = pass("ThawWaveFourier_float(uSource, uv, uStage, result.xy);", field, stage);
    return field;
  };
  // The first step starts from calm, so it only takes the splash.
  const std::string splash =
      "vec2 source; ThawWaveSplash_float(point, uSide / 256.0, vec2(1.0, -2.0), 0.2, 0.8, source);";
  gl::Texture field = pass(splash + "ThawWaveStir_float(vec2(0.0), source, 1.0, result.xy);", openness);
  field = transform(pass("ThawWaveTurn_float(uSource, uv, uSide, 1.5, 0.5, result.xy);", transform(std::move(field))));
  const gl::Texture interaction = pass(splash + R"(vec4 before;
  ThawWaveResolve_float(uSource, uv, source, vec4(0.0), uSide, 0.5, before);
  ThawWaveResolve_float(uSource, uv, vec2(0.0), before, uSide, 0.5, result);)",
                                       field);
  for (int channel = 0; channel < 4; ++channel)
    CHECK(worstShare(interaction.read(), simulation.texture().read(), channel) < 0.005F);
}
