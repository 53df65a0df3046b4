#include "effects/toon/gpu_mesh.hpp"

#include "gl/skinning.hpp"

namespace thaw::toon {

GpuMesh::GpuMesh(const CoverMesh& mesh)
    : levels(mesh.levels),
      simpler(mesh.simpler),
      casters(mesh.casters),
      typicalEdge(mesh.typicalEdge),
      vertexCount(static_cast<int>(mesh.vertices.size())),
      skin(gl::skinBuffer(mesh.skin)) {
  vertices.upload(mesh.vertices);
  indices.upload(mesh.indices);
}

void GpuMesh::attachTo(gl::VertexArray& array) const {
  array.attach(0, vertices, sizeof(CoverVertex),
               {{0, 4, offsetof(CoverVertex, position)},
                {1, 4, offsetof(CoverVertex, normal)},
                {2, 4, offsetof(CoverVertex, coverNormal)},
                {3, 4, offsetof(CoverVertex, hull)},
                {4, 4, offsetof(CoverVertex, uv)},
                {5, 3, offsetof(CoverVertex, outward)},
                {6, 4, offsetof(CoverVertex, color), gl::VertexArray::Type::Unorm8}});
  array.attachIndices(indices);
}

}  // namespace thaw::toon
