#include "app/window/every_program.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "base/embedded.hpp"
#include "gl/pass.hpp"
#include "gl/programs.hpp"

namespace thaw::app {
namespace {

/// Fragment shaders whose vertex shader has another name. Any other fragment shader is linked with the shader stages of
/// its own name, or else with the full-screen triangle.
constexpr auto kVertexShaders = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"render/particle.frag", "render/precipitation.vert"},
    {"render/particle.frag", "render/smoke.vert"},
    {"render/particle.frag", "render/streamer.vert"},
    {"render/particle.frag", "render/thrown.vert"},
    {"render/meshes/vertex_lit.frag", "render/meshes/surface.vert"},
    {"render/meshes/mask.frag", "render/meshes/surface.vert"},
    {"render/ice/floe_lid.frag", "render/ice/floe.vert"},
});

/// Vertex shaders that run with the clip plane on.
constexpr auto kClipped = std::to_array<std::string_view>({"render/terrain/ground.vert", "render/meshes/outline.vert",
                                                           "render/meshes/surface.vert", "render/water/obstacle.vert"});

}  // namespace

std::vector<std::vector<std::string_view>> everyProgram() {
  constexpr std::string_view kRoot = "shaders/";
  std::vector<std::vector<std::string_view>> programs(
      2, {"render/terrain/ground.vert", "render/terrain/ground.tesc", "render/terrain/ground.tese"});
  programs.back().emplace_back("render/terrain/wire.frag");
  constexpr std::string_view kSnowOnIce = "render/ice/snow.frag";
  programs.push_back({"render/terrain/ground.vert", "render/terrain/ground.tesc", "render/ice/snow.tese", kSnowOnIce});
  for (const embedded::File& file : embedded::shaders()) {
    const std::string_view path = file.path.substr(kRoot.size());
    if (path.starts_with("godot/")) continue;  // Only the Godot add-on runs these.
    if (path.ends_with(".comp")) programs.push_back({path});
    if (!path.ends_with(".frag") || path == programs[1].back() || path == kSnowOnIce) continue;
    const std::size_t before = programs.size();
    for (const auto& [fragment, vertex] : kVertexShaders) {
      if (fragment == path) programs.push_back({vertex, path});
    }
    if (programs.size() > before) continue;
    std::vector<std::string_view>& stages = programs.emplace_back();
    for (const char* ending : {".vert", ".geom"}) {
      const std::string name = std::string(file.path.substr(0, file.path.rfind('.'))) + ending;
      if (const embedded::File* stage = embedded::find(embedded::shaders(), name))
        stages.push_back(stage->path.substr(kRoot.size()));
    }
    if (stages.empty()) stages.emplace_back("common/full_screen.vert");
    stages.push_back(path);
  }
  return programs;
}

Generaliser::Generaliser(gl::Device& device) : device_(device) {
  device.shaders().add("nothing.vert", "void main() { gl_Position = vec4(0.0); gl_ClipDistance[0] = 0.0; }\n");
}

std::vector<std::string> Generaliser::work(double seconds) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point start = Clock::now();
  // NVIDIA's driver compiles a program for the state of the last draw, and recompiles it if it has to run in another
  // state.
  const gl::Texture color("any colour", {1, 1}, gl::Format::Rgba16F);
  gl::Pass pass(device_, "compiling", {&color});
  std::vector<std::string> failures;
  while (!done() && std::chrono::duration<double>(Clock::now() - start).count() < seconds) {
    const std::vector<std::string_view>& files = programs_[next_];
    pass.setState({.clipPlane = std::ranges::count(kClipped, files.front()) > 0}).use({"nothing.vert"}).drawVertices(3);
    try {
      if (device_.programs().generalise(files)) continue;
    } catch (const std::runtime_error& error) {
      failures.emplace_back(error.what());
    }
    ++next_;
  }
  return failures;
}

std::vector<std::string> generaliseEveryProgram(gl::Device& device) { return Generaliser(device).work(HUGE_VAL); }

}  // namespace thaw::app
