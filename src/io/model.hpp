#pragma once

#include <functional>

#include "io/mesh.hpp"

namespace thaw::io {

/// One mesh with all that is needed to draw and animate it.
struct Model {
  Mesh mesh;
  std::vector<std::string> warnings;
};

/// Whether the extension is that of a format that readModel() takes.
bool isModelFile(const Path& path);

/// Safe on any thread. `progress` is told 0 to 1. Throws BadInput, naming the file and the cause.
Model readModel(const Path& path, const std::function<void(float)>& progress = {});

}  // namespace thaw::io
