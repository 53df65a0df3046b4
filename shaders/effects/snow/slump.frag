// Lets a dent's walls slump to their natural slope: each texel takes the deepest of the cones that stand on the
// pressed texels. As in a separable distance transform, rows are searched first and then columns.
#pragma option COLUMNS

uniform sampler2D uSource;
uniform int uReach;
uniform float uDropPerTexel;
out vec2 oBest;  // Rows: the best texel's strength, and the drop from there. Columns: the strength here.

void main() {
  const float kNothing = -100.0;
  ivec2 last = textureSize(uSource, 0) - 1;
  float best = kNothing;
  oBest = vec2(kNothing, 0.0);
  for (int i = -uReach; i <= uReach; ++i) {
    vec2 source = texelFetch(uSource, clamp(ivec2(gl_FragCoord.xy) + i * ivec2(1 - COLUMNS, COLUMNS), ivec2(0), last), 0).rg;
    float drop = length(vec2(source.y, float(i) * uDropPerTexel));
    float strength = source.x > 0.02 ? source.x - drop : kNothing;
    if (strength > best) {
      best = strength;
      oBest = COLUMNS == 1 ? vec2(strength, 0.0) : vec2(source.x, drop);
    }
  }
}
