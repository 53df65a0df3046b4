// A repeating tile of wind ripples, each moving at its own speed: slopes, and the curvature that makes caustics.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "water/tile.glsl"

in vec2 vUv;
layout(location = 0) out vec4 oSlopes;
layout(location = 1) out vec4 oCurvature;

const int kWaves = 20;

void main() {
  vec4 slopes = vec4(0.0);
  vec3 curvature = vec3(0.0);
  for (int i = 0; i < kWaves; ++i) {
    float share = (float(i) + 0.5) / float(kWaves);
    float heading = (fract(float(i) * 0.618034) - 0.5) * 3.0;
    vec2 k = round(vec2(cos(heading), sin(heading)) * 3.0 * pow(4.5, share)) * (2.0 * kPi / kTileMetres);
    float phase = dot(k, vUv * kTileMetres) - sqrt(9.81 * length(k)) * 0.22 * wind.seconds + float(i * i) * 2.4;
    vec2 direction = normalize(k);
    slopes += vec4(direction * cos(phase), direction * sin(phase));
    curvature -= direction.xyx * k.xyy * sin(phase);
  }
  float norm = inversesqrt(0.5 * float(kWaves));
  oSlopes = 0.5 + slopes * norm / kSlopeSpan;
  oCurvature = vec4(0.5 + curvature * norm / kCurvatureSpan, 0.0);
}
