// What one step multiplies each mode by: a turn at its own frequency, damping, and the transforms' 1 / N².
#include "common/math.glsl"
#include "effects/water/interaction.glsl"
#include "effects/water/material/wind.glsl"

uniform float uSeconds;
uniform float uDamping;
uniform float uDepth;

out vec2 oTurn;

const float kTensionOverDensity = 7.3e-5;
const float kViscosity = 4e-4;  // In m²/s: far above water's, standing in for the film that calms a pond.
const float kFinestDamping = 6.0;  // In 1/s.

void main() {
  float size = round(1.0 / (area.inverseSide * area.texel));
  float k = length(floor(gl_FragCoord.xy)) * 2.0 * kPi * area.inverseSide;
  float frequency = sqrt((kGravity * k + kTensionOverDensity * k * k * k) * tanh(min(k * uDepth, 9.0)));
  float nyquistShare = k * area.texel / kPi;  // Waves that the grid barely holds would show as a pattern.
  float damping = uDamping + kViscosity * k * k + kFinestDamping * square(square(square(nyquistShare)));
  float angle = -frequency * uSeconds;
  oTurn = vec2(cos(angle), sin(angle)) * exp(-damping * uSeconds) / (size * size);
}
