#include "common/math.glsl"
#include "common/terrain.glsl"

// 1 where the ground has all its detail. It falls to 0 under water and in the distance, where the ground is plain.
float detailShare(float shore, float eyeDistance) {
  return ramp(-1.4, -0.3, shore) * ramp(terrainGrid.detailFade.y, terrainGrid.detailFade.x, eyeDistance);
}
