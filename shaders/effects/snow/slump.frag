// Gives an imprint walls at their natural slope: each texel takes the deepest of the cones that stand on the pressed
// texels. As in a separable distance transform, one pass searches the rows and a second the columns.
#pragma option COLUMNS
#include "effects/snow/constants.glsl"

uniform sampler2D uSource;
uniform ivec2 uStride;  // The source's texels to each of the target's.
uniform int uLength;    // Of the source along this pass's axis, in the target's texels.
uniform int uBorder;    // The target is this much longer at each end.
uniform float uDropPerTexel;
out vec2 oBest;  // Rows: the best texel's strength, and the drop from there. Columns: the strength here.

const float kNothing = -100.0;

void main() {
  ivec2 here = ivec2(gl_FragCoord.xy);
  int middle = here[COLUMNS] - uBorder;
  float best = kNothing;
  oBest = vec2(kNothing, 0.0);
  for (int i = max(middle - uBorder, 0); i <= min(middle + uBorder, uLength - 1); ++i) {
    here[COLUMNS] = i;
    vec2 source = texelFetch(uSource, min(here * uStride + uStride / 2, textureSize(uSource, 0) - 1), 0).rg;
    float drop = length(vec2(source.y, float(i - middle) * uDropPerTexel));
    float strength = source.x > kFaintestContact ? source.x - drop : kNothing;
    if (strength > best) {
      best = strength;
      oBest = COLUMNS == 1 ? vec2(strength, 0.0) : vec2(source.x, drop);
    }
  }
}
