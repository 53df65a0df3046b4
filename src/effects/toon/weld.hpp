#pragma once

#include "effects/toon/cover_mesh.hpp"

namespace thaw::toon {

/// Finds the vertices that share a position. Gives them one hull, and one cover normal for each smooth region that
/// meets there. On an `upright` mesh, all that faces up counts as smooth.
void weldAll(const Mesh& source, std::vector<CoverVertex>& vertices, bool upright);

/// For each vertex its leader: the first vertex with the same position in the same region.
std::vector<std::uint32_t> leadersOf(const CoverMesh& mesh);

}  // namespace thaw::toon
