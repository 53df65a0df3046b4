#pragma once

#include <array>
#include <memory>
#include <vector>

#include "base/image.hpp"

namespace thaw {

enum class Finish : std::uint8_t {
  Open,
  Bare,       ///< No cover can settle on it, as under eaves.
  PackedSnow  ///< Bare, but lit as cover is.
};

struct Vertex {
  vec3 position{0};
  vec3 normal{0, 1, 0};
  vec3 weldedNormal{0, 1, 0};  ///< Shared by all vertices at this position, so that a pushed-out hull stays closed.
  vec2 uv{0};                  ///< (0, 0) is the image's top left.
  std::array<std::uint8_t, 4> color{255, 255, 255, 255};  ///< sRGB and opacity.
  float glow = 0;                                         ///< The colour times this is emitted.
  Finish finish = Finish::Open;
};

struct SkinWeights {
  ivec4 joints{0};
  vec4 weights{1, 0, 0, 0};
};

/// A run of indices with one texture.
struct Part {
  std::uint32_t firstIndex = 0;
  std::uint32_t indexCount = 0;
  std::shared_ptr<const Image> texture;
  float alphaCutoff = 0;  ///< Above 0, less opaque texels are cut out.
  bool twoSided = false;
};

/// Counter-clockwise triangles, upright and facing +Z.
struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<SkinWeights> skin;  ///< One a vertex, or none for a rigid mesh.
  std::vector<std::uint32_t> indices;
  std::vector<Part> parts;
  Box bounds;  ///< At rest.
};

/// For each vertex, the first one at the same position, to a 65,536th of the size of `bounds`.
std::vector<std::uint32_t> findTwins(const Mesh& mesh);

/// Fills in `bounds` and the welded normals, and gives a mesh that has no parts a single one.
void finishMesh(Mesh& mesh);

}  // namespace thaw
