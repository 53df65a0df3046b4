#pragma once

#include "base/noise.hpp"
#include "effects/water/ice/polygon.hpp"

namespace thaw::water {

/// How a stretch of ice comes apart.
struct Fracture {
  Polygon outline;              ///< Of all that comes loose.
  std::vector<Polygon> pieces;  ///< Each is convex.
  std::vector<vec2> crackEnds;  ///< Where radial cracks meet the outline.
};

/// Radial cracks and then rings, round a load: a pattern that is placed at the point of failure, as in Müller,
/// Chentanez and Kim 2013. The ice within `crushed` of the centre leaves no pieces.
Fracture fractureRound(vec2 centre, float crushed, float radius, Random& random);

/// Cuts a convex outline across, again and again, into uneven pieces of about `area` square metres.
Fracture fractureAcross(Polygon outline, float area, Random& random);

/// One of a set of uneven quadrilaterals that cover the plane. It lies roughly over the page at `place`.
Polygon tileAt(ivec2 place);
Polygon tileOver(vec2 point);

}  // namespace thaw::water
