#pragma once

#include "app/window.hpp"
#include "gl/device.hpp"
#include "render/scene_state.hpp"

namespace thaw::app {

struct RenderOptions : WindowOptions {
  struct Export {
    std::string map;
    io::Path file;
  };

  double seconds = 0;
  double fps = 60;
  io::Path output;
  std::vector<Export> exports;
  std::optional<Region> region;
};

struct BenchOptions {
  std::vector<std::string> cases;  ///< All of them, if empty.
  std::optional<ivec2> size;
  io::Path shaders;
  bool json = false;
  bool passes = false;
};

enum class ParamsFormat : std::uint8_t { Text, Json, Markdown };

void runRender(const RenderOptions& options);
void runBench(const BenchOptions& options);
std::string describeParams(ParamsFormat format);

}  // namespace thaw::app
