#pragma once

#include <optional>

#include "io/file.hpp"
#include "params/table.hpp"

namespace thaw::app {

struct WindowOptions {
  std::optional<std::string> scene;  ///< As for scene::loadScene().
  params::Overrides params;
  std::optional<ivec2> size;
  io::Path shaders;
  bool keepsLanguage = false;  ///< The command line has set it. Otherwise the window takes it from the settings.
};

/// Runs the window until it is closed. Throws BadInput for a bad scene, and std::runtime_error without a display or
/// without OpenGL 4.5.
void runWindow(const WindowOptions& options);

}  // namespace thaw::app
