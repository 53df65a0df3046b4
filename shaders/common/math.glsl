#include "common/constants.glsl"

const float kPi = 3.14159265;

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }

// Ian Taylor's fit, which needs no pow().
vec3 linearFromSrgbFit(vec3 c) { return c * (c * (c * 0.305306 + 0.682171) + 0.012523); }

// smoothstep, defined also where the edges are equal or reversed.
float ramp(float from, float to, float x) {
  float span = to - from;
  float t = saturate((x - from) * (1.0 / (abs(span) < 1e-6 ? 1e-6 : span)));
  return t * t * (3.0 - 2.0 * t);
}

vec3 normalFromSlope(vec2 slope) { return normalize(vec3(-slope.x, 1.0, -slope.y)); }

// Schlick's approximation, 1994.
float fresnelSchlick(float headOn, float cosine) {
  float grazing = 1.0 - saturate(cosine);
  return headOn + (1.0 - headOn) * square(square(grazing)) * grazing;
}
