// The snow's marks as a map: metres below the untouched surface, or the normal.
#pragma option NORMAL
#include "common/math.glsl"
#include "common/terrain.glsl"
#include "effects/snow/field.glsl"
#include "effects/snow/pack/pack.glsl"
#include "render/level/field.glsl"
#include "render/terrain/thaw.glsl"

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
  if (snowMelt.state.x > 0.0) {
    float lift = packAt(point).lift;
    SnowLeft left = snowLeftAt(point, terrainAt(point), packAt(point), 0.0);
    if (nearestLevelTop(onLevel) > kNoLevel) left = levelSnowLeftAt(vec3(point.x, levelTop(onLevel), point.y), vec2(0.0), cover, lift);
    metres = min(metres, snow.displacement * left.depth);
  }
#if NORMAL
  oValue = vec4(normalFromSlope(-markAt(point, level).gradient * metres * snow.normalStrength), 1.0);
#else
  oValue = vec4(pressedDepth(snow, uFloorNoise, point, depthOnLevel(point, level)) * metres);
#endif
}
