// Where the water meets the shore and what stands in it: see water::Waterlines.
#include "effects/water/interaction.glsl"

uniform sampler2D uWaterlines;
layout(std140) uniform Waterlines { float reach; } waterlines;

const float kDryShare = 0.1;  // Of the shore's span, which starts on land.
const float kFar = 1e3;

float shoreSpan() { return max(1.7, 0.04 / area.inverseSide); }

// Metres along the surface, or kFar where the map knows of nothing.
struct Surroundings {
  float toObject;
  float toShore;
};

Surroundings surroundingsAt(vec2 point) {
  vec2 texel = inArea(point) ? textureLod(uWaterlines, areaUv(point), 0.0).xy : vec2(0.0, 1.0);
  return Surroundings(texel.x > 0.0 ? (1.0 - texel.x) * waterlines.reach : kFar,
                      texel.y < 1.0 ? (texel.y - kDryShare) * shoreSpan() : kFar);
}
