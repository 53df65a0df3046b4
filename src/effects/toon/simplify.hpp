#pragma once

#include "effects/toon/refine.hpp"

namespace thaw::toon {

struct Simplified {
  Triangles triangles;
  float error;  ///< See CoverMesh::Level.
};

/// Splits some triangles into the sets that touch each other, even across a crease or a seam.
Triangles connectedPieces(const CoverMesh& mesh, const std::vector<std::uint32_t>& corners);

/// The longest edge of a triangle, averaged over the surface's area.
float typicalEdge(const CoverMesh& mesh, const Triangles& triangles);

/// Ever simpler versions of a surface, which use some of the same vertices. Creases and seams stay where they are.
std::vector<Simplified> simplify(const CoverMesh& mesh, const Triangles& triangles, float size);

/// Joins the surface across creases and seams. At each, it keeps the vertex that cover raises most.
Triangles joinSeams(const CoverMesh& mesh, Triangles triangles);

/// Orders triangles so that they share vertices with those just before, and so that outer ones hide inner ones.
void orderForDrawing(const CoverMesh& mesh, Triangles& triangles);

}  // namespace thaw::toon
