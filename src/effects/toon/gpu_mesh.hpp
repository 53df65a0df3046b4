#pragma once

#include "effects/toon/cover_mesh.hpp"
#include "gl/buffer.hpp"

namespace thaw::toon {

/// A CoverMesh on the GPU.
struct GpuMesh {
  explicit GpuMesh(const CoverMesh& mesh);

  /// Feeds the inputs of effects/toon/vertex_inputs.glsl from slot 0, and attaches the indices.
  void attachTo(gl::VertexArray& array) const;

  std::vector<CoverMesh::Level> levels;
  std::vector<CoverMesh::Level> simpler;
  std::vector<CoverMesh::Level> casters;
  float typicalEdge;
  int vertexCount;
  gl::Buffer vertices{"toon vertices"};
  gl::Buffer indices{"toon indices"};
  gl::Buffer skin;
};

}  // namespace thaw::toon
