#pragma once

#include <string>

#include "effects/toon/cover_mesh.hpp"

/// Meshes as Godot's ArrayMesh resources, which need no importing.
namespace thaw::exporting::godot {

/// Where the eye will be, which sets the finest level of detail that is written.
enum class SeenFrom : std::uint8_t { Nearby, Afar };

/// A built-in shape in the form that the add-on's ThawCoverMesh gives to other meshes.
std::string coverMeshResource(const toon::CoverMesh& mesh, const Box& bounds, SeenFrom seenFrom);

/// The positions, normals and texture coordinates of a mesh.
std::string plainMeshResource(const Mesh& mesh);

}  // namespace thaw::exporting::godot
