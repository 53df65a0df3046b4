// Plain ground has no marks and no fine relief: it lies well under water, or very far off.
#include "common/math.glsl"
#include "common/terrain.glsl"

// 1 where the ground has all its detail, and 0 where it is plain.
float detailShare(Terrain terrain, float distance) { return ramp(-1.4, -0.3, terrain.shore) * ramp(600.0, 400.0, distance); }
