#include <fmt/format.h>
#include <glad/gl.h>

#include <set>

#include "app/window/every_program.hpp"
#include "base/embedded.hpp"
#include "engine/engine.hpp"
#include "gl/programs.hpp"
#include "params/block.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/gpu.hpp"
#include "world/files/scene_file.hpp"

using namespace thaw;
using namespace thaw::test;

namespace {

/// Calls `visit` with the file name and the text of every stage, in every combination of its options.
void forEachVariant(const std::function<void(const std::string&, const std::string&)>& visit) {
  params::declareBlocks(device(), engine::parameters());
  std::vector<std::string> paths;
  for (const embedded::File& file : embedded::shaders()) paths.emplace_back(file.path.substr(file.path.find('/') + 1));
  for (const auto& file : std::filesystem::directory_iterator(THAW_SOURCE_DIR "/examples/shaders")) {
    paths.push_back("examples/" + io::textFromPath(file.path().filename()));
    device().shaders().add(paths.back(), io::readFile(file.path(), 1));
  }
  for (const std::string& path : paths) {
    if (path.ends_with(".glsl")) continue;
    const gl::Variants variants(device().shaders(), {path});
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      visit(fmt::format("{}/{}", variant, path), device().shaders().expand(path, variants.optionsOf(variant)).text);
      if (variants.count() == 1 || variants.firstAlike(variant) != variant) continue;
      visit(fmt::format("general{}/{}", variant, path),
            device().shaders().expand(path, variants.generalOptionsOf(variant)).text);
    }
  }
}

}  // namespace

#ifndef _WIN32  // The text is the same on every system.
TEST_CASE("Every shader variant passes glslang", "[shaders][glslang][fault]") {
  const TempFolder folder;
  forEachVariant([&](const std::string& name, const std::string& text) { folder.write(name, text); });
  const std::string command =
      "cd '" + folder.path().string() + "' && find . -name '*.*' -type f | xargs glslangValidator >log 2>&1";
  const int status = std::system(command.c_str());
  const std::string log = io::readFile(folder / "log", 9);
  INFO(log.substr(std::max<std::size_t>(std::min(log.find("ERROR"), log.size()), 80) - 80, 600));
  CHECK(status == 0);
}
#endif

TEST_CASE("Every shader variant compiles on this driver", "[shaders][fault]") {
  forEachVariant([](const std::string& name, const std::string& text) {
    const std::map<std::string, GLenum> stages{{".vert", GL_VERTEX_SHADER},          {".tesc", GL_TESS_CONTROL_SHADER},
                                               {".tese", GL_TESS_EVALUATION_SHADER}, {".geom", GL_GEOMETRY_SHADER},
                                               {".frag", GL_FRAGMENT_SHADER},        {".comp", GL_COMPUTE_SHADER}};
    const GLuint shader = glCreateShader(stages.at(io::extensionOf(name)));
    const char* source = text.c_str();
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    GLint compiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    std::array<char, 1024> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glDeleteShader(shader);
    INFO(name << ": " << log.data());
    CHECK(compiled == GL_TRUE);
  });
}

TEST_CASE("General programs draw what special ones do, and leave no setting to compile", "[shaders]") {
  const auto valley = scene::loadScene("valley", engine::parameters());
  const TempFolder folder;
  io::writePng(folder / "map.png", {{2, 1}, 4, {255, 200, 90, 255, 90, 255, 255, 255}});
  const std::string image = io::textFromPath(folder / "map.png");
  const params::Overrides unusual{{"weather.thaw", 0.5F},
                                  {"weather.snowfall", 1.0F},
                                  {"snow.map", image},
                                  {"toon.base_map", image},
                                  {"toon.bands", 4}};
  const auto picture = [&] {
    engine::Engine engine(device(), valley);
    engine.apply(scene::Set{unusual});
    return engine.draw({160, 90}).readBytes();
  };
  const std::vector<std::uint8_t> special = picture();
  REQUIRE(closeDevice().empty());

  params::declareBlocks(device(), engine::parameters());
  CHECK(app::generaliseEveryProgram(device()).empty());
  const std::size_t compiled = device().programs().count();
  const std::vector<std::uint8_t> general = picture();
  CHECK(device().programs().count() == compiled);
  std::size_t unlike = 0;
  for (std::size_t i = 0; i < special.size(); ++i) unlike += std::abs(special[i] - general[i]) > 2 ? 1 : 0;
  CHECK(unlike < special.size() / 1000);
  CHECK(closeDevice().empty());
}

TEST_CASE("A program that does not compile is reported, and costs no scene that does without it", "[shaders][fault]") {
  REQUIRE(closeDevice().empty());
  params::declareBlocks(device(), engine::parameters());
  device().shaders().add("render/smoke.vert", "void main() { nothing(); }");
  const std::vector<std::string> failures = app::generaliseEveryProgram(device());
  REQUIRE(failures.size() == 1);
  CHECK(failures[0].starts_with("render/smoke.vert:1: "));
  CHECK(engine::Engine(device(), scene::loadScene("studio", engine::parameters())).picture({16, 16}).at(8, 8, 2) > 50);
  CHECK(closeDevice().empty());
}

TEST_CASE("A scene with less in it draws cleanly after a richer one has gone", "[render][fault]") {
  for (const params::Overrides& values :
       {params::Overrides{{"weather.snowfall", 1.0F}}, params::Overrides{{"quality", std::string("low")}}}) {
    scene::Description pool = scene::loadScene("pool", engine::parameters());
    pool.params.insert(values.begin(), values.end());
    engine::Engine(device(), pool).drawLive({32, 32});
    CHECK(device().takeErrors().empty());
  }
}

TEST_CASE("The window's list of programs holds every stage", "[shaders]") {
  std::set<std::string> stages;
  for (const std::vector<std::string_view>& files : app::everyProgram()) {
    for (const std::string_view file : files) stages.insert(fmt::format("shaders/{}", file));
  }
  for (const embedded::File& file : embedded::shaders()) {
    if (file.path.starts_with("shaders/godot/")) continue;
    INFO(file.path << " needs a line in kVertexShaders");
    CHECK((file.path.ends_with(".glsl") || stages.contains(std::string(file.path))));
  }
}

TEST_CASE("Shaders read every parameter's own value", "[params]") {
  params::Values values(engine::parameters());
  values.apply({{"snow.berm", 0.75F},
                {"snow.dirt_color", vec3(0.5F, 1, 0)},
                {"snow.filter", std::string("point")},
                {"snow.flat_fallback", true},
                {"snow.mesh_edge", 9.0F}});
  params::declareBlocks(device(), engine::parameters());
  device().takeGlobals(0);
  params::setGlobalBlocks(device(), values);
  const std::vector<vec4> read = probe(R"(#include "params/snow_block.glsl"
    vec4 probe(int i) { return i == 0 ? vec4(snow.berm, snow.filterChoice, snow.flatFallback, snow.meshEdge) : vec4(snow.dirtColor, 0); })",
                                       2);
  CHECK(read[0] == vec4(0.75F, 1, 1, 9));
  CHECK(read[1].r == Approx(0.2140).margin(1e-4));  // Half of sRGB's range, as linear light.
  CHECK(read[1].g == Approx(1));
}

TEST_CASE("Tone mapping leaves mid-tones alone, always rises, and never clips", "[render]") {
  const std::vector<vec4> curve = probe(R"(#include "render/tone.glsl"
    vec4 probe(int i) { return vec4(toneMap(vec3(0.1 * i)).r, 0, 0, 0); })",
                                        40);
  CHECK(curve[5].x == Approx(0.5));
  for (std::size_t i = 1; i < curve.size(); ++i) CHECK(curve[i].x > curve[i - 1].x);
  CHECK(curve.back().x < 1);
}

TEST_CASE("The display's encoding is that of sRGB", "[render]") {
  const std::vector<vec4> encoded = probe(R"(#include "render/tone.glsl"
    vec4 probe(int i) { return srgbFromLinear(vec3(i * i / 10000.0)).rrrr; })",
                                          101);
  for (std::size_t i = 0; i < encoded.size(); ++i) {
    const double linear = static_cast<double>(i * i) / 10000;
    CHECK(encoded[i].x ==
          Approx(linear < 0.0031308 ? 12.92 * linear : 1.055 * std::pow(linear, 1 / 2.4) - 0.055).margin(0.02 / 255));
  }
}

TEST_CASE("The snow's highlight reflects no more light than arrives", "[snow]") {
  params::declareBlocks(device(), engine::parameters());
  device().setGlobal("Light", std::array<vec4, 16>{});
  params::setGlobalBlocks(device(), params::Values(engine::parameters()));
  // The lobe summed over the sky, for an eye overhead: a non-metal gives back about its head-on reflectance, 2%.
  const std::vector<vec4> reflected = probe(R"(#include "effects/snow/material/lighting.glsl"
    vec4 probe(int i) {
      float sum = 0.0;
      for (float step = 0.5; step < 2000.0; ++step) {
        float angle = step / 2000.0 * kPi / 2.0;
        sum += specular(vec3(0, 1, 0), vec3(0, 1, 0), vec3(sin(angle), cos(angle), 0), i == 0 ? 0.6 : 0.85) * 2.0 * sin(angle) * kPi / 4000.0;
      }
      return vec4(sum);
    })",
                                            2);
  for (const vec4 share : reflected) CHECK(share.x == Approx(0.02).epsilon(0.1));
}
