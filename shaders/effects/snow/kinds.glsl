// Kinds of ground, by the shading that they can do without: see snow::Ground::findPixels().
#include "common/math.glsl"

const int kAnyGround = 0;
const int kSnow = 1;       // Nothing is bare.
const int kFreshSnow = 2;  // Nor is it marked.
const int kBed = 3;        // Well under water. This and the next are plain: they have no marks and no fine relief.
const int kFarLand = 4;
const int kKinds = 5;

const float kFullCover = 0.75;    // Nothing is bare where the cover is deeper than this,
const float kNearestRock = 170.0;  // within this many metres of the origin.

// 1 where the ground has all its detail, and 0 where it is plain.
float detailShare(float shore, float distance) { return ramp(-1.4, -0.3, shore) * ramp(600.0, 400.0, distance); }
