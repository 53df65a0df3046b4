// The three parts of the repeating normal map, from a user's image or as a sum of ripples. Part 0 is its slopes, part 1
// its bends (the curvature along X and Z), and part 2 its twists (the curvature between them). Each runs from -0.5 to 0.5.
#include "common/math.glsl"
#include "effects/water/material/normal_map.glsl"

// The slope that the image holds. Its texture decodes sRGB, which a normal map is not, so that is undone.
vec2 imageSlope(sampler2D image, vec2 uv) {
  vec3 linear = texture(image, uv).rgb;
  vec3 normal = 2.0 * mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear)) - 1.0;
  return vec2(-normal.x, normal.y) / max(normal.z, 0.3) / kImageSlope;
}

vec4 imagePart(sampler2D image, int part, vec2 uv) {
  const float kStep = 1.0 / 128.0;
  vec2 alongX = (imageSlope(image, uv + vec2(kStep, 0.0)) - imageSlope(image, uv - vec2(kStep, 0.0))) / (2.0 * kStep * kMapMetres);
  vec2 alongZ = (imageSlope(image, uv + vec2(0.0, kStep)) - imageSlope(image, uv - vec2(0.0, kStep))) / (2.0 * kStep * kMapMetres);
  vec2 curvature = part == 1 ? vec2(alongX.x, alongZ.y) : vec2(alongX.y, alongZ.x);
  return vec4(part == 0 ? imageSlope(image, uv) / kSlopeSpan : curvature / kCurvatureSpan, 0.0, 0.0);
}

vec4 ripplePart(int part, vec2 uv) {
  const int kWaves = 24;
  vec4 sum = vec4(0.0);
  for (int i = 0; i < kWaves; ++i) {
    float share = (float(i) + 0.5) / float(kWaves);
    float heading = (fract(float(i) * 0.618034) - 0.5) * 3.0;
    vec2 k = round(vec2(cos(heading), sin(heading)) * 3.0 * pow(4.5, share)) * (2.0 * kPi / kMapMetres);
    float phase = dot(k, uv * kMapMetres) + float(i * i) * 2.4;
    vec2 direction = normalize(k);
    vec2 curvature = (part == 1 ? direction * k : direction * k.yx) / kCurvatureSpan;
    sum += part == 0 ? vec4(direction * cos(phase), direction * sin(phase)) / kSlopeSpan
                     : vec4(-curvature * sin(phase), curvature * cos(phase));
  }
  return sum * inversesqrt(0.5 * float(kWaves));
}
