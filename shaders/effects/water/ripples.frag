// One part of a repeating tile of wind ripples: slopes; curvature along X and Z; or the twist between them.
#include "common/math.glsl"
#include "effects/water/tile.glsl"

uniform int uPart;
uniform bool uMapped;
uniform sampler2D uNormalMap;

in vec2 vUv;
out vec4 oPart;

const int kWaves = 24;

// The slope that the normal map holds. Its texture decodes sRGB, which a normal map is not, so that is undone.
vec2 mappedSlope(vec2 uv) {
  vec3 linear = texture(uNormalMap, uv).rgb;
  vec3 normal = 2.0 * mix(12.92 * linear, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear)) - 1.0;
  return vec2(-normal.x, normal.y) / max(normal.z, 0.3) / kMappedSlope;
}

vec4 mappedPart() {
  const float kStep = 1.0 / 128.0;
  vec2 alongX = (mappedSlope(vUv + vec2(kStep, 0.0)) - mappedSlope(vUv - vec2(kStep, 0.0))) / (2.0 * kStep * kTileMetres);
  vec2 alongZ = (mappedSlope(vUv + vec2(0.0, kStep)) - mappedSlope(vUv - vec2(0.0, kStep))) / (2.0 * kStep * kTileMetres);
  vec2 curvature = uPart == 1 ? vec2(alongX.x, alongZ.y) : vec2(alongX.y, alongZ.x);
  return vec4(uPart == 0 ? mappedSlope(vUv) / kSlopeSpan : curvature / kCurvatureSpan, 0.0, 0.0);
}

void main() {
  if (uMapped) {
    oPart = 0.5 + mappedPart();
    return;
  }
  vec4 sum = vec4(0.0);
  for (int i = 0; i < kWaves; ++i) {
    float share = (float(i) + 0.5) / float(kWaves);
    float heading = (fract(float(i) * 0.618034) - 0.5) * 3.0;
    vec2 k = round(vec2(cos(heading), sin(heading)) * 3.0 * pow(4.5, share)) * (2.0 * kPi / kTileMetres);
    float phase = dot(k, vUv * kTileMetres) + float(i * i) * 2.4;
    vec2 direction = normalize(k);
    vec2 curvature = (uPart == 1 ? direction * k : direction * k.yx) / kCurvatureSpan;
    sum += uPart == 0 ? vec4(direction * cos(phase), direction * sin(phase)) / kSlopeSpan
                      : vec4(-curvature * sin(phase), curvature * cos(phase));
  }
  oPart = 0.5 + sum * inversesqrt(0.5 * float(kWaves));
}
