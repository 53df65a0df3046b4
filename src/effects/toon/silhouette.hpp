#pragma once

#include "effects/toon/refine.hpp"

namespace thaw::toon {

/// An inverted hull rings only a surface that faces outwards. That of a sky dome or of a room seen from outside would
/// hide all that is inside, and that of a flat sheet would show as a dark back. This sets the hull of such pieces of
/// the mesh to zero, which leaves them with no outline.
///
/// A piece is a set of triangles that touch. A `dense` mesh is judged part by part instead, which is quicker.
void dropHullsWithNoSilhouette(CoverMesh& mesh, const Triangles& triangles, bool dense);

}  // namespace thaw::toon
