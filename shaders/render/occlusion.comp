// Ambient occlusion of the ground: how much of the sky the static objects hide. Each texel of their depth maps counts
// as a solid column, from its lowest point to its highest.
#pragma option LEVEL
#include "render/occlusion.glsl"
#include "common/per_pixel.glsl"
#include "common/terrain.glsl"
#include "effects/snow/pack/pack.glsl"
#include "render/level/field.glsl"

uniform sampler2D uFromAbove;
uniform sampler2D uFromBelow;
uniform float uHeightRange;  // The depth maps hold this much,
uniform float uMiddleHeight;  // round this height.
layout(rgba8) writeonly uniform image2D uResult;

void main() {
  const int kTaps = 24;
  const float kNearestTap = 0.1;  // Metres.
  int side = imageSize(uResult).x;
  float texel = 1.0 / (occlusion.inverseWidth * float(side));
  vec2 point = occlusion.centre + (vec2(thisPixel()) + 0.5 - 0.5 * float(side)) * texel;
  float level = LEVEL == 1 ? nearestLevelTop(levelUv(point)) : kNoLevel;
  float ground = (level > kNoLevel ? level : terrainAt(point).height + driftsAt(point).lift) - uMiddleHeight;
  float hidden = 0.0;
  for (int i = 0; i < kTaps; ++i) {
    // The taps lie on a golden-angle spiral that is denser at its centre, so that occlusion deepens towards the
    // occluder.
    float radius = mix(kNearestTap, kOcclusionRadius, pow((float(i) + 0.5) / float(kTaps), 1.4));
    ivec2 there = clamp(thisPixel() + ivec2(round(vec2(cos(2.4 * float(i)), sin(2.4 * float(i))) * radius / texel)), 0, side - 1);
    float top = (texelFetch(uFromAbove, ivec2(there.x, side - 1 - there.y), 0).r - 0.5) * uHeightRange;
    float bottom = (0.5 - texelFetch(uFromBelow, there, 0).r) * uHeightRange;
    // Of the light on level ground, the share from below an elevation is the square of that angle's sine.
    vec2 heights = max(vec2(bottom, top) - ground, 0.0);
    vec2 below = heights * heights / (heights * heights + radius * radius + 0.3 * heights.x + 0.02);
    hidden += max(below.y - below.x, 0.0);
  }
  imageStore(uResult, thisPixel(), vec4(1.0 - exp(-3.6 * hidden / float(kTaps)), 0.0, 0.0, 1.0));
}
