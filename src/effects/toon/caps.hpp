#pragma once

#include "effects/toon/refine.hpp"

namespace thaw::toon {

/// Cuts smooth surfaces along the line where they grow too steep to hold deep cover. What lies above the line is a snow
/// cap: it becomes a region of its own, and so gets a lip; what lies below can only be dusted. The mesh must be rigid.
/// `leaders` comes from leadersOf().
Triangles cutCaps(CoverMesh& mesh, const Triangles& triangles, const std::vector<std::uint32_t>& leaders, float size);

}  // namespace thaw::toon
