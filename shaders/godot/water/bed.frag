// Turns the depth buffer of a view from straight above into metres under the water's level.
#include "godot/water/constants.glsl"

uniform sampler2D uViewDepth;  // 1 at the near plane, and 0 at the far one.
uniform float uTop;            // The heights of those planes over the level.
uniform float uBottom;

out float oDepth;

void main() {
  float depth = texelFetch(uViewDepth, ivec2(gl_FragCoord.xy), 0).x;
  oDepth = depth > 0.0 ? -mix(uBottom, uTop, depth) : kSurveyMetres;
}
