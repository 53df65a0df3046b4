// Reads the snowpack, by world X and Z. snow::PackTextures gives all that it reads.
#include "effects/snow/pack/constants.glsl"

uniform sampler2D uDrifts;
uniform sampler2D uPackTable;
uniform sampler2D uPackAtlas;
layout(std140) uniform SnowPack {
  vec4 bounds;  // The least and the greatest corner of all the pages.
  vec2 driftsScale;
  vec2 driftsOffset;
  vec2 firstPage;  // Of the table.
  vec2 atlasTexel;
} snowPack;

const float kPackPagesPerMetre = float(kPackCellsPerMetre) / float(kPackPageSide);

struct Pack {
  float lift;  // How far the surface lies above where the snow started.
  vec2 slope;  // Of the lift.
  float broken;  // 0 for snow that has settled, and 1 for loose clods.
};

Pack noPack() { return Pack(0.0, vec2(0.0), 0.0); }

// The slot of the page that holds a point. It is the blank first slot where no snow has been moved.
vec2 packSlotAt(vec2 point) {
  vec2 entry = clamp(floor(point * kPackPagesPerMetre) - snowPack.firstPage, 0.0, float(kPackTableSide - 1));
  return round(texelFetch(uPackTable, ivec2(entry), 0).xy * 255.0);
}

// What the weather has done.
Pack driftsAt(vec2 point) {
  vec3 texel = textureLod(uDrifts, point * snowPack.driftsScale + snowPack.driftsOffset, 0.0).xyz;
  return Pack(texel.x, texel.yz, 0.0);
}

vec4 packTexelAt(vec2 point) {
  vec2 inAtlas = packSlotAt(point) * float(kPackSlotSide) + fract(point * kPackPagesPerMetre) * float(kPackPageSide) + 0.5;
  return textureLod(uPackAtlas, inAtlas * snowPack.atlasTexel, 0.0);
}

// The same, with what has been pushed, piled and dug.
Pack packAt(vec2 point) {
  vec4 texel = packTexelAt(point);
  Pack drifts = driftsAt(point);
  return Pack(drifts.lift + texel.x, drifts.slope + texel.yz, min(texel.w, 1.0));
}

// 1 where snow has been put into a pit in the soil, and else 0.
float snowInPitAt(vec2 point) { return max(packTexelAt(point).w - 1.0, 0.0); }

// Whether snow may have been moved in a rectangle.
bool mayHavePack(vec2 middle, vec2 reach) {
  if (any(lessThan(middle + reach, snowPack.bounds.xy)) || any(greaterThan(middle - reach, snowPack.bounds.zw))) return false;
  bool found = 2.0 * max(reach.x, reach.y) * kPackPagesPerMetre > 1.0;
  for (int i = 0; i < 4; ++i) found = found || packSlotAt(middle + reach * (2.0 * vec2(i & 1, i >> 1) - 1.0)) != vec2(0.0);
  return found;
}

// The share of a full press that prints can sink, in snow that had `cover` of `fullDepth` before the lift.
float coverWithPack(float cover, Pack pack, float fullDepth) {
  return clamp(cover + pack.lift / max(fullDepth, 1e-4), 0.0, max(cover, 1.0));
}
