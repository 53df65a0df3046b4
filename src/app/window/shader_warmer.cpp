#include "app/window/shader_warmer.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "base/embedded.hpp"
#include "gl/program.hpp"

namespace thaw::app {
namespace {

/// Fragment shaders whose vertex shader has another name. Any other goes with the stages of its own name, or else
/// covers the screen.
constexpr auto kVertexShaders = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"render/particle.frag", "render/precipitation.vert"},
    {"render/particle.frag", "render/smoke.vert"},
    {"render/particle.frag", "render/thrown.vert"},
    {"snow/brush.frag", "snow/tile.vert"},
    {"snow/copy.frag", "snow/tile.vert"},
    {"snow/fill.frag", "snow/tile.vert"},
    {"snow/shape.frag", "snow/tile.vert"},
    {"snow/wire.frag", "snow/ground.vert"},
    {"toon/far.frag", "toon/surface.vert"},
    {"toon/mask.frag", "toon/surface.vert"},
    {"water/obstacle.frag", "water/plan.vert"},
});

std::vector<std::vector<std::string>> everyProgram() {
  constexpr std::string_view kRoot = "shaders/";
  std::vector<std::vector<std::string>> programs{{"snow/ground.vert"}};
  for (const embedded::File& file : embedded::shaders()) {
    const std::string path(file.path.substr(kRoot.size()));
    if (path.ends_with(".comp")) programs.push_back({path});
    if (!path.ends_with(".frag")) continue;
    const std::size_t before = programs.size();
    for (const auto& [fragment, vertex] : kVertexShaders) {
      if (fragment == path) programs.push_back({std::string(vertex), path});
    }
    if (programs.size() > before) continue;
    std::vector<std::string>& stages = programs.emplace_back();
    for (const char* ending : {".vert", ".geom"}) {
      const std::string stage = path.substr(0, path.rfind('.')) + ending;
      if (embedded::find(embedded::shaders(), std::string(kRoot) + stage) != nullptr) stages.push_back(stage);
    }
    if (stages.empty()) stages.emplace_back("common/full_screen.vert");
    stages.push_back(path);
  }
  return programs;
}

}  // namespace

std::vector<ProgramVariant> everyProgramVariant(const gl::ShaderSource& source) {
  std::vector<ProgramVariant> all;
  for (const std::vector<std::string>& files : everyProgram()) {
    decltype(gl::ExpandedShader::declared) declared;
    for (const std::string& file : files) declared.merge(source.expand(file, {}).declared);
    std::vector<ProgramVariant> variants{{files}};
    for (const auto& [name, values] : declared) {
      for (const ProgramVariant& shorter : std::exchange(variants, {})) {
        for (const int value : values) {
          ProgramVariant& variant = variants.emplace_back(shorter);
          variant.options.emplace_back(name, value);
          variant.changedOptions += value != values.front() ? 1 : 0;
        }
      }
    }
    all.insert(all.end(), variants.begin(), variants.end());
  }
  std::ranges::stable_sort(all, {}, &ProgramVariant::changedOptions);
  return all;
}

void compileOnce(const gl::ShaderSource& source, const ProgramVariant& variant) {
  gl::Options options;
  for (const auto& [name, value] : variant.options) options.push_back({name, value});
  const gl::Program program(source, variant.files, options);
}

void ShaderWarmer::compileNext() {
  if (variants_.empty()) variants_ = everyProgramVariant(source_);
  try {
    compileOnce(source_, variants_[next_++]);
  } catch (const std::runtime_error&) {
    return;  // It may never be drawn with; if it is, that tells of the fault.
  }
}

}  // namespace thaw::app
