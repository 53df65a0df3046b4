// The snow's marks as a map: metres below the untouched surface, or the normal.
#pragma option NORMAL
#include "common/math.glsl"
#include "common/terrain.glsl"
#include "effects/snow/field.glsl"
#include "effects/snow/pack/pack.glsl"
#include "render/level/field.glsl"

uniform vec2 uOrigin;
uniform vec2 uTexel;
uniform float uSpacing;  // Wider than the field's texels, if the map has to be coarser.
out vec4 oValue;

void main() {
  vec2 point = uOrigin + gl_FragCoord.xy * uTexel;
  float level = floor(levelFor(uSpacing) + 0.01);
  vec2 onLevel = levelUv(point);
  float cover = nearestLevelTop(onLevel) > kNoLevel ? levelSnowShare(onLevel) : terrainAt(point).cover;
  float metres = snow.displacement * coverWithPack(cover, packAt(point), snow.displacement);
#if NORMAL
  oValue = vec4(normalFromSlope(-markAt(point, level).gradient * metres * snow.normalStrength), 1.0);
#else
  oValue = vec4(pressedDepth(snow, uFloorNoise, point, depthOnLevel(point, level)) * metres);
#endif
}
