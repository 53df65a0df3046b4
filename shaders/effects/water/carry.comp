// Moves the waves' field with the current, over one tile: each texel takes the value from where its water was a step ago.
// Catmull and Rom's cubic keeps short waves, which a linear blend would soon wipe out.
#include "effects/water/constants.glsl"
#include "effects/water/interaction.glsl"

layout(local_size_x = kCarryTileSide, local_size_y = kCarryTileSide) in;
layout(rg32f) uniform restrict writeonly image2D uField;
uniform sampler2D uBefore;
uniform sampler2D uOpenness;
uniform samplerBuffer uTiles;  // The first texel of each.
uniform float uSeconds;

vec4 cubicWeights(float t) {
  return 0.5 * vec4(((2.0 - t) * t - 1.0) * t, (3.0 * t - 5.0) * t * t + 2.0, ((4.0 - 3.0 * t) * t + 1.0) * t, (t - 1.0) * t * t);
}

void main() {
  ivec2 texel = ivec2(texelFetch(uTiles, int(gl_WorkGroupID.x)).xy) + ivec2(gl_LocalInvocationID.xy);
  ivec2 last = textureSize(uBefore, 0) - 1;
  vec3 openness = texelFetch(uOpenness, texel, 0).xyz;
  vec2 from = vec2(texel) - openness.yz * (uSeconds / area.texel);
  ivec2 first = ivec2(floor(from)) - 1;
  vec4 across = cubicWeights(fract(from.x));
  vec4 down = cubicWeights(fract(from.y));
#define AT(i, j) texelFetch(uBefore, (first + ivec2(i, j)) & last, 0).xy
#define ROW(j) (across[0] * AT(0, j) + across[1] * AT(1, j) + across[2] * AT(2, j) + across[3] * AT(3, j))
  vec2 field = down[0] * ROW(0) + down[1] * ROW(1) + down[2] * ROW(2) + down[3] * ROW(3);
  imageStore(uField, texel, field.xyxy);
}
