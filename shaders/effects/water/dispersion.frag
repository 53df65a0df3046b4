// What one step multiplies each mode by: a turn at its own frequency, damping, and the transforms' 1 / N².
#include "effects/water/interaction.glsl"
#include "effects/water/solver.glsl"

uniform float uSeconds;
uniform float uDamping;
uniform float uDepth;

out vec2 oTurn;

void main() {
  float size = round(1.0 / (area.inverseSide * area.texel));
  float k = length(floor(gl_FragCoord.xy)) * 2.0 * kPi * area.inverseSide;
  oTurn = modeTurn(k, area.texel, uSeconds, uDamping, uDepth) / (size * size);
}
