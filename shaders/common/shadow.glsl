// The sun's shadow: see render::Shadows. The square cascades lie side by side in one map. The fourth holds a heightmap's
// hills, and in other scenes it repeats the third.
#include "common/constants.glsl"

uniform sampler2DShadow uShadowMap;
layout(std140) uniform Shadow {
  mat4 sunFromWorld;         // xy across the sun's rays, z as depth. x is in metres, and a low sun may stretch y.
  vec4 cascades[kCascades + 1];  // xy is the centre, z is 1 / half-width, w is the size of a texel in metres.
  vec4 used[kCascades + 1];      // The same for the part of it that is looked up.
  vec2 handOver;                 // Lookups pass to the next cascade between these shares of that part.
  float texel;                   // As a share of one cascade.
  float lastCascade;
  float inverseCount;
} shadow;

// The sum of two PCF taps from the finest cascade that holds the point within `limit` of its half-width.
float shadowTaps(vec3 point, vec3 normal, vec4 reach, float limit, vec2 offset) {
  float index = reach.x < limit ? 0.0 : reach.y < limit ? 1.0 : reach.z < limit ? 2.0 : shadow.lastCascade;
  vec4 cascade = reach.x < limit ? shadow.cascades[0] : reach.y < limit ? shadow.cascades[1] :
                 reach.z < limit ? shadow.cascades[2] : shadow.cascades[3];
  point += normal * cascade.w;
  vec2 uv = clamp((point.xy - cascade.xy) * cascade.z, -0.99, 0.99) * 0.5 + 0.5 + vec2(index, 0.0);
  offset *= shadow.texel;
  vec2 atlas = vec2(shadow.inverseCount, 1.0);
  return textureLod(uShadowMap, vec3((uv + offset) * atlas, point.z), 0.0) +
         textureLod(uShadowMap, vec3((uv - offset) * atlas, point.z), 0.0);
}

// The point's distance from each cascade's centre, as a share of the half-width of the part that is sampled.
vec4 cascadeReach(vec3 point) {
  vec4 reach;
  for (int i = 0; i <= kCascades; ++i) {
    vec2 local = abs(point.xy - shadow.used[i].xy) * shadow.used[i].z;
    reach[i] = max(local.x, local.y);
  }
  return reach;
}

// Returns 1 in the sun and 0 in shadow. `bias` offsets the lookup, in texels of the map: pass about twice the normal
// for a surface whose lit faces cast shadows. The two pairs of taps change cascade at different distances, which hides
// the seam.
float sunShadow(vec3 position, vec3 bias) {
  vec3 point = (shadow.sunFromWorld * vec4(position, 1.0)).xyz;
  vec3 normal = mat3(shadow.sunFromWorld) * bias;
  vec4 reach = cascadeReach(point);
  float lit = shadowTaps(point, normal, reach, shadow.handOver.x, vec2(0.95, 0.4)) +
              shadowTaps(point, normal, reach, shadow.handOver.y, vec2(-0.4, 0.95));
  return mix(lit * 0.25, 1.0, smoothstep(shadow.handOver.x, shadow.handOver.y, min(reach.z, reach.w)));
}

// Like sunShadow() with half the taps, for surfaces too small to show a seam.
float quickSunShadow(vec3 position, vec3 bias) {
  vec3 point = (shadow.sunFromWorld * vec4(position, 1.0)).xyz;
  vec4 reach = cascadeReach(point);
  float lit = shadowTaps(point, mat3(shadow.sunFromWorld) * bias, reach, shadow.handOver.y, vec2(0.5, 0.35));
  return mix(lit * 0.5, 1.0, smoothstep(shadow.handOver.x, shadow.handOver.y, min(reach.z, reach.w)));
}
