// One part of the repeating normal map, from a user's image or as a sum of ripples: its slopes, its bends (the curvature
// along X and Z), or its twists (the curvature between them).
#include "common/math.glsl"
#include "effects/water/material/normal_map.glsl"

uniform int uPart;
uniform bool uFromImage;
uniform sampler2D uImage;

in vec2 vUv;
out vec4 oPart;

const int kWaves = 24;

// The slope that the image holds. Its texture decodes sRGB, which a normal map is not, so that is undone.
vec2 imageSlope(vec2 uv) {
  vec3 linear = texture(uImage, uv).rgb;
  vec3 normal = 2.0 * mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear)) - 1.0;
  return vec2(-normal.x, normal.y) / max(normal.z, 0.3) / kImageSlope;
}

vec4 imagePart() {
  const float kStep = 1.0 / 128.0;
  vec2 alongX = (imageSlope(vUv + vec2(kStep, 0.0)) - imageSlope(vUv - vec2(kStep, 0.0))) / (2.0 * kStep * kMapMetres);
  vec2 alongZ = (imageSlope(vUv + vec2(0.0, kStep)) - imageSlope(vUv - vec2(0.0, kStep))) / (2.0 * kStep * kMapMetres);
  vec2 curvature = uPart == 1 ? vec2(alongX.x, alongZ.y) : vec2(alongX.y, alongZ.x);
  return vec4(uPart == 0 ? imageSlope(vUv) / kSlopeSpan : curvature / kCurvatureSpan, 0.0, 0.0);
}

void main() {
  if (uFromImage) {
    oPart = 0.5 + imagePart();
    return;
  }
  vec4 sum = vec4(0.0);
  for (int i = 0; i < kWaves; ++i) {
    float share = (float(i) + 0.5) / float(kWaves);
    float heading = (fract(float(i) * 0.618034) - 0.5) * 3.0;
    vec2 k = round(vec2(cos(heading), sin(heading)) * 3.0 * pow(4.5, share)) * (2.0 * kPi / kMapMetres);
    float phase = dot(k, vUv * kMapMetres) + float(i * i) * 2.4;
    vec2 direction = normalize(k);
    vec2 curvature = (uPart == 1 ? direction * k : direction * k.yx) / kCurvatureSpan;
    sum += uPart == 0 ? vec4(direction * cos(phase), direction * sin(phase)) / kSlopeSpan
                      : vec4(-curvature * sin(phase), curvature * cos(phase));
  }
  oPart = 0.5 + sum * inversesqrt(0.5 * float(kWaves));
}
