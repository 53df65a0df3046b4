#pragma once

#include <array>
#include <vector>

#include "base/math.hpp"
#include "io/file.hpp"

namespace thaw::app {

/// Triangles that a benchmark makes, and their file in each format's usual form.
struct PlainMesh {
  [[nodiscard]] std::string obj() const;
  [[nodiscard]] std::string ply() const;
  [[nodiscard]] std::string glb() const;

  std::vector<std::array<vec3, 2>> vertices;  ///< The position and the normal.
  std::vector<std::uint32_t> indices;
};

}  // namespace thaw::app
