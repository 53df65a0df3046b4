// Where the water meets the land and the things that stand in it, as pure functions for drawing top-down maps.
#include "common/math.glsl"

// The share of a wave that survives a step in water `depth` metres deep. The transform is periodic, so where no shore stops the
// waves, they must be swallowed before they come round again. `toOpenEdge` is the distance to such an edge, over the area's side.
float opennessOver(float depth, float toOpenEdge) {
  const float kSpongeShare = 0.09;
  const float kSpongeLoss = 0.12;
  const float kShallowMetres = 0.15;
  const float kShallowLoss = 0.01;
  float sponge = square(saturate(1.0 - toOpenEdge / kSpongeShare));
  float shallows = 1.0 - saturate(depth / kShallowMetres);
  return depth > 0.0 ? 1.0 - kSpongeLoss * sponge - kShallowLoss * shallows : 0.0;
}

// The depth straight down, over the bed's slope. It is negative on land.
float metresToShore(float depth, vec2 slope) {
  const float kGentlestSlope = 0.06;
  return depth / max(length(slope), kGentlestSlope);
}

// The line along which the water's level cuts a triangle.
struct Waterline {
  bool exists;
  vec2 middle;
  vec2 along;
  float halfLength;
};

vec2 levelCrossing(vec3 a, vec3 b) { return mix(a.xz, b.xz, a.y / (a.y - b.y)); }

// The water's level is at y = 0.
Waterline waterlineOf(vec3 a, vec3 b, vec3 c) {
  bool cutsAB = (a.y > 0.0) != (b.y > 0.0);
  bool cutsBC = (b.y > 0.0) != (c.y > 0.0);
  if (!cutsAB && !cutsBC) return Waterline(false, vec2(0.0), vec2(0.0), 0.0);
  vec2 from = cutsAB ? levelCrossing(a, b) : levelCrossing(c, a);
  vec2 to = cutsBC ? levelCrossing(b, c) : levelCrossing(c, a);
  float halfLength = 0.5 * distance(from, to);
  return Waterline(true, 0.5 * (from + to), halfLength > 1e-6 ? normalize(to - from) : vec2(1.0, 0.0), halfLength);
}

// One of the four corners of a quad that holds all within `reach` of the line, in metres along and across it from its middle.
vec2 waterlineCorner(Waterline line, int index, float reach) {
  return (vec2(float(index & 1), float(index >> 1)) * 2.0 - 1.0) * vec2(line.halfLength + reach, reach);
}

vec2 waterlinePoint(Waterline line, vec2 offset) { return line.middle + line.along * offset.x + vec2(-line.along.y, line.along.x) * offset.y; }

float metresToWaterline(vec2 offset, float halfLength) { return length(vec2(max(abs(offset.x) - halfLength, 0.0), offset.y)); }
