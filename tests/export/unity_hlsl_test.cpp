// Compiles the package's HLSL back to GLSL, runs every node, and compares it with the GLSL that it was made from.
#include <fmt/ranges.h>

#include <regex>

#include "base/noise.hpp"
#include "export/unity_export.hpp"
#include "export/writer.hpp"
#include "io/image.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"

using namespace thaw;
using namespace thaw::test;

#ifndef _WIN32  // The text is the same on every system.
namespace {

/// The part of Unity's Texture.hlsl that the package uses.
constexpr const char* kUnityTexture =
    "#ifndef STAND_IN\n#define STAND_IN\n"
    "struct UnityTexture2D { Texture2D tex; SamplerState samplerstate; float4 texelSize; float4 scaleTranslate; };\n"
    "#endif\n";

constexpr int kCases = 64;  ///< Each is a quad of pixels, so that it has derivatives.

/// The lowest and the highest value of an input, by its name.
std::pair<vec4, vec4> rangeOfPort(const std::string& name) {
  const auto box = [](vec3 low, vec3 high) { return std::pair(vec4(low, 0), vec4(high, 0)); };
  const auto span = [](float low, float high) { return std::pair(vec4(low), vec4(high)); };
  const auto exactly = [&](vec3 value) { return box(value, value); };
  const std::map<std::string, std::pair<vec4, vec4>> ranges{
      {"Position", box({-1, -0.1F, -1}, {1, 0.1F, 1})},
      {"Normal", box({-0.7F, 0.1F, -0.7F}, {0.7F, 1, 0.7F})},
      {"ToSun", box({-1, 0.1F, -1}, {1, 1, 1})},
      {"Eye", box({-1, -1.5F, 5}, {1, 2, 6})},
      {"Right", exactly({1, 0, 0})},
      {"Up", exactly({0, 1, 0})},
      {"Forward", exactly({0, 0, -1})},
      {"FieldOfView", span(60, 70)},
      {"ClipPlanes", exactly({3, 100, 0})},
      {"Level", span(0, 0)},
      {"Shape", {{-4, -4, -0.3F, -0.01F}, {4, 4, 1, 0.01F}}},
      {"Side", span(20, 200)},
      {"Size", span(1, 5)},
      {"Texel", span(0.005F, 0.05F)},
      {"Heading", span(0, 360)},
      {"Stage", span(0, 3.99F)},
  };
  const auto found = ranges.find(name);
  return found == ranges.end() ? span(0.05F, 0.95F) : found->second;
}

/// The body of a pixel shader that calls every node of a file, in the words that both languages share. A quad's column
/// chooses the inputs, and its row the output to show.
struct NodeCalls {
  std::string code;
  std::vector<std::string> inputs;
  std::vector<std::string> outputs;

  explicit NodeCalls(const std::string& hlsl) {
    static const std::regex kNode(R"(void (\w+_float)\(([^)]*)\))");
    static const std::regex kPort(R"(\s*(out )?(\w+) (\w+),?)");
    for (std::sregex_iterator node(hlsl.begin(), hlsl.end(), kNode), end; node != end; ++node) {
      const std::string ports = (*node)[2];
      std::vector<std::string> arguments;
      for (std::sregex_iterator port(ports.begin(), ports.end(), kPort); port != end; ++port) {
        const std::string name = (*port)[3];
        arguments.push_back((*port)[1].matched ? output((*port)[2], (*node)[1].str() + " " + name)
                                               : input((*port)[2], name));
      }
      code += fmt::format("{}({});\n", (*node)[1].str(), fmt::join(arguments, ", "));
    }
    code += "float4 shown = float4(0, 0, 0, 0);\n" + showing_;
  }

 private:
  /// It throws for any type that a Custom Function node has no port for.
  static std::string swizzleOf(const std::string& type) {
    const std::map<std::string, std::string> swizzles{
        {"float", "x"}, {"float2", "xy"}, {"float3", "xyz"}, {"float4", "xyzw"}};
    return swizzles.at(type);
  }

  std::string input(const std::string& type, const std::string& name) {
    if (type == "UnityTexture2D") return "image";
    inputs.push_back(name);
    const std::string value = fmt::format("INPUT({})", inputs.size() - 1);
    if (name == "Stage") return "floor(" + value + ".x)";
    return type == "bool" ? value + ".x > 0.5" : value + "." + swizzleOf(type);
  }

  std::string output(const std::string& type, const std::string& label) {
    std::string name = fmt::format("output{}", outputs.size());
    code += fmt::format("{} {};\n", type, name);
    showing_ += fmt::format("if (pixel.y / 2 == {}) shown.{} = {};\n", outputs.size(), swizzleOf(type), name);
    outputs.push_back(label);
    return name;
  }

  std::string showing_;
};

gl::Texture inputsFor(const NodeCalls& calls) {
  constexpr float kChangeAcrossAQuad = 0.004F;
  Random random(1);
  const auto share = [&] {
    return vec4{random.between(0, 1), random.between(0, 1), random.between(0, 1), random.between(0, 1)};
  };
  std::vector<vec4> texels;
  for (const std::string& name : calls.inputs) {
    const std::pair<vec4, vec4> range = rangeOfPort(name);
    for (int i = 0; i < kCases; ++i) {
      const vec4 base = share();
      for (int pixel = 0; pixel < 4; ++pixel)
        texels.push_back(glm::mix(range.first, range.second, glm::mix(base, share(), kChangeAcrossAQuad)));
    }
  }
  gl::Texture texture("node inputs", {4 * kCases, static_cast<int>(calls.inputs.size())}, gl::Format::Rgba32F);
  texture.upload(texels.data());
  return texture;
}

std::string glslCalling(const std::string& file, const NodeCalls& calls) {
  return fmt::format(R"(#include "unity/{}.glsl"
#define float2 vec2
#define float3 vec3
#define float4 vec4
#define INPUT(row) texelFetch(inputs, ivec2(2 * pixel.x + pixel.y % 2, row), 0)
uniform sampler2D inputs;
uniform sampler2D image;
out vec4 oShown;
void main() {{
ivec2 pixel = ivec2(gl_FragCoord.xy);
{}oShown = shown;
}})",
                     file, calls.code);
}

/// The same calls in HLSL, through glslang and SPIRV-Cross.
std::string glslFromHlslCalling(const TempFolder& package, const std::string& file, const NodeCalls& calls) {
  package.write("main.hlsl", fmt::format(R"(#include "Nodes/{}.hlsl"
#define INPUT(row) inputs.Load(int3(2 * pixel.x + pixel.y % 2, row, 0))
Texture2D inputs;
Texture2D picture;
SamplerState smoothly;
float4 main(float4 place : SV_Position) : SV_Target {{
UnityTexture2D image;
image.tex = picture;
image.samplerstate = smoothly;
int2 pixel = int2(place.xy);
{}return shown;
}})",
                                         file, calls.code));
  const std::string command = "cd '" + package.path().string() +
                              "' && (glslangValidator -D -V -S frag -e main -I. --amb -o main.spv main.hlsl && "
                              "spirv-cross --version 450 --no-es --output main.frag main.spv) >log 2>&1";
  const int status = std::system(command.c_str());
  INFO(io::readFile(package / "log", 9));
  REQUIRE(status == 0);
  return std::regex_replace(io::readFile(package / "main.frag", 9),
                            std::regex(R"(#version 450|layout\(binding = \d+\))"), "");
}

std::vector<float> runCalls(const std::string& glsl, const NodeCalls& calls, const gl::Texture& inputs) {
  const std::string name = "nodes" + exporting::digestOf(glsl) + ".frag";
  device().shaders().add(name, glsl);
  const gl::Texture& noise = device().noise();
  const gl::Texture target("nodes", {2 * kCases, 2 * static_cast<int>(calls.outputs.size())}, gl::Format::Rgba32F);
  gl::Pass(device(), "nodes", {&target})
      .read({{"inputs", inputs},
             {"image", noise},
             {"SPIRV_Cross_CombinedinputsSPIRV_Cross_DummySampler", inputs},
             {"SPIRV_Cross_CombinedpictureSPIRV_Cross_DummySampler", noise},
             {"SPIRV_Cross_Combinedpicturesmoothly", noise}})
      .useFullScreen(name)
      .drawFullScreen();
  return target.read();
}

}  // namespace

TEST_CASE("The Unity package's HLSL gives what the GLSL gives", "[export][unity][hlsl]") {
  const TempFolder folder;
  const std::string image = io::textFromPath(folder.write("image.png", io::encodePng({{1, 1}, 4, {1, 2, 3, 4}})));
  // These reach the branches that the default values skip.
  const UnityExport package(
      {"snow.decay_seconds=3", "snow.patches=0.5", "snow.map=" + image, "snow.dirt_normal_map=" + image,
       "snow.roughness_map=" + image, "toon.snow_ramp=cold", "toon.base_map=" + image, "toon.guide_map=" + image,
       "toon.bands=4", "toon.layer1_amount=0.5", "toon.snow_glow=1", "toon.snow_pulse=1", "toon.outline_color=0,0.5,0",
       "toon.snow_direction=0.3,0.9,0", "weather.rain=0.7", "weather.wind_speed=5"});
  exporting::writeBundle(package.bundle, folder.path());
  for (const std::string name : {"Common", "Texture"})
    folder.write("Packages/com.unity.render-pipelines.core/ShaderLibrary/" + name + ".hlsl", kUnityTexture);
  useInGlsl(package.values);

  int files = 0;
  for (const auto& entry : package.bundle.files) {
    if (!entry.first.starts_with("Nodes/") || !mentions(entry.second, "_float(")) continue;
    ++files;
    const std::string file = io::textFromPath(io::Path(entry.first).stem());
    const NodeCalls calls(entry.second);
    const gl::Texture inputs = inputsFor(calls);
    const std::vector<float> expected = runCalls(glslCalling(file, calls), calls, inputs);
    const std::vector<float> found = runCalls(glslFromHlslCalling(folder, file, calls), calls, inputs);
    const std::size_t each = expected.size() / calls.outputs.size();
    for (std::size_t output = 0; output < calls.outputs.size(); ++output) {
      float largest = 0;
      float error = 0;
      for (std::size_t i = output * each; i < (output + 1) * each; ++i) {
        largest = std::max(largest, std::abs(expected[i]));
        error = std::isfinite(found[i] - expected[i]) ? std::max(error, std::abs(found[i] - expected[i])) : INFINITY;
      }
      INFO(calls.outputs[output]);
      CHECK(largest > 0);
      CHECK(error <= 1e-3F * largest);
    }
  }
  CHECK(files == 5);
}
#endif

TEST_CASE("The HLSL keeps the GLSL's names and comments", "[export][unity][hlsl]") {
  const UnityExport package;
  const std::string& hlsl = package.bundle.files.at("Shaders/effects/toon/material/cover.hlsl");
  CHECK(
      mentions(hlsl, "// 0 on the bare surface and 1 on the cover.\nfloat coverMask(ToonParams toon, CoverEdge edge,"));
  CHECK(mentions(hlsl, "static const float kPresenceRate = 50.0;"));
}
