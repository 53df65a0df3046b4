// One part of a repeating tile of wind ripples: slopes; curvature along X and Z; or the twist between them.
#include "common/math.glsl"
#include "effects/water/tile.glsl"

uniform int uPart;

in vec2 vUv;
out vec4 oPart;

const int kWaves = 24;

void main() {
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
