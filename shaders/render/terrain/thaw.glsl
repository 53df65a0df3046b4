// The frame's own melt: snow::Melt::rateAt(), and the functions of snow_left.glsl applied to it.
#include "common/terrain_point.glsl"
#include "effects/snow/melt/block.glsl"
#include "effects/snow/pack/pack.glsl"
#include "render/terrain/snow_left.glsl"

uniform sampler2D uMeltRates;

MeltState meltState() { return MeltState(snowMelt.state.x, snowMelt.state.y, snowMelt.state.z); }

// `onDrifts` is 1 on the terrain and 0 on a level.
float mappedMeltRateAt(vec2 point, float pixel, float onDrifts) {
  vec2 uv = point * snowMelt.mapScale + snowMelt.mapOffset;
  vec2 texel = mix(vec2(1.0), textureLod(uMeltRates, uv, 0.0).xy, unevennessShown(pixel));
  return mappedMeltRate(texel, shareOfRateMap(2.0 * uv - 1.0), onDrifts, snowMelt.unweathered);
}

float meltRateOf(vec2 slope, float height) { return meltRateOn(slope, snowMelt.sun, height - snowMelt.snowLine); }

// `land` is without the pack.
SnowLeft snowLeftAt(vec2 point, Terrain land, Pack pack, float pixel) {
  const float kStride = 0.4;  // One texel, so that the gradient has no facets.
  Pack drifts = driftsAt(point);
  float rate = mappedMeltRateAt(point, pixel, 1.0);
  vec2 ahead = vec2(mappedMeltRateAt(point + vec2(kStride, 0.0), pixel, 1.0), mappedMeltRateAt(point + vec2(0.0, kStride), pixel, 1.0));
  vec3 winter = vec3(land.cover, 0.0, 0.0) + vec3(drifts.lift, drifts.slope) * snowMelt.inverseDepth;
  return snowLeft(meltState(), snowMelt.thaw, vec3(max(winter.x, 0.0), winter.yz), (pack.lift - drifts.lift) * snowMelt.inverseDepth,
                  vec3(rate, (ahead - rate) / kStride) * meltRateOf(land.slope, land.height));
}

// On a level's face, whose snow had `share` of the full depth and has been lifted by `lift` metres.
SnowLeft levelSnowLeftAt(vec3 position, vec2 slope, float share, float lift) {
  float rate = mappedMeltRateAt(position.xz, 0.0, 0.0) * meltRateOf(slope, position.y);
  return snowLeft(meltState(), snowMelt.thaw, vec3(share, 0.0, 0.0), lift * snowMelt.inverseDepth, vec3(rate, 0.0, 0.0));
}
