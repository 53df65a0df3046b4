#pragma once

#include <functional>

#include "effects/toon/cover_mesh.hpp"

namespace thaw::render {

/// Triangles of a level that lie together. A cluster's children show the same part of the level more exactly. No vertex
/// on a cluster's border is ever removed, so neighbours meet without a crack whichever of them are drawn.
struct Cluster {
  Box bounds;
  toon::CoverMesh::Level level;  ///< Its triangles, and how far they may stray from the mesh.
  std::vector<Cluster> children;

  /// Calls `visit` with the coarsest clusters that stray no farther than `allowedError` says for their bounds. An error
  /// below 0 leaves a cluster out. All are in the mesh's space.
  void select(const std::function<float(const Box&)>& allowedError,
              const std::function<void(const Cluster&)>& visit) const;
};

/// Builds the tree of a mesh's clusters, on all cores, and appends their triangles to `indices`.
Cluster makeClusters(const Mesh& mesh, std::vector<std::uint32_t>& indices);

}  // namespace thaw::render
