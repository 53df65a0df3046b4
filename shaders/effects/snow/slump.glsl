// Gives an imprint walls at their natural slope: each texel takes the deepest of the cones that stand on the pressed
// texels. As in a separable distance transform, one pass searches the rows and a second the columns.
#include "effects/snow/constants.glsl"

// One pass at the target's texel `here`. `stride` is the source's texels to each of the target's, `count` is the source's
// length along the pass in the target's texels, and the target is longer by `border` at each end.
// For rows it gives the best texel's strength and the drop from there, and for columns the strength here.
vec2 deepestCone(sampler2D source, bool columns, ivec2 here, ivec2 stride, int count, int border, float dropPerTexel) {
  const float kNothing = -100.0;
  int middle = (columns ? here.y : here.x) - border;
  float best = kNothing;
  vec2 found = vec2(kNothing, 0.0);
  for (int i = max(middle - border, 0); i <= min(middle + border, count - 1); ++i) {
    ivec2 there = columns ? ivec2(here.x, i) : ivec2(i, here.y);
    vec2 texel = texelFetch(source, min(there * stride + (stride >> 1), textureSize(source, 0) - 1), 0).rg;
    float drop = length(vec2(columns ? texel.y : 0.0, float(i - middle) * dropPerTexel));
    float strength = texel.x > kFaintestContact ? texel.x - drop : kNothing;
    if (strength > best) {
      best = strength;
      found = columns ? vec2(strength, 0.0) : vec2(texel.x, drop);
    }
  }
  return found;
}
