#pragma once

#include "base/mesh.hpp"

namespace thaw::render {

using glm::ivec3;

/// Triangles that close every hollow of a mesh that could keep water out, just under the lowest point of its rim. All
/// that is seen through such a lid is inside the hollow. `up` is the mesh's axis, or its opposite, that points upwards.
///
/// The mesh is turned into voxels and sunk, a layer at a time. A hollow is air that stays dry until the water has risen
/// above it. Its lid is then traced on a much finer cut through the mesh, so that it fits the walls.
std::vector<vec3> lidsOf(const Mesh& mesh, ivec3 up);

}  // namespace thaw::render
