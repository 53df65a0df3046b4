// One of the two passes that give an imprint its walls: slump.glsl explains the inputs.
#pragma option COLUMNS
#include "effects/snow/slump.glsl"

uniform sampler2D uSource;
uniform ivec2 uStride;
uniform int uLength;
uniform int uBorder;
uniform float uDropPerTexel;
out vec2 oBest;

void main() { oBest = deepestCone(uSource, COLUMNS == 1, ivec2(gl_FragCoord.xy), uStride, uLength, uBorder, uDropPerTexel); }
