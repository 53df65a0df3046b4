// Fills the interaction texture from either solver's heights, and ages the trail foam. A CURRENT carries the foam.
#pragma option CURRENT
#include "common/per_pixel.glsl"
#include "effects/water/interaction.glsl"
#include "effects/water/solver.glsl"

uniform restrict writeonly image2D uResolved;
uniform sampler2D uHeight;
uniform sampler2D uSources;
uniform sampler2D uOpenness;
uniform float uFoamFade;
uniform float uSeconds;

void main() {
  ivec2 texel = thisPixel();
  ivec2 last = textureSize(uHeight, 0) - 1;
#define HEIGHT(dx, dz) texelFetch(uHeight, (texel + ivec2(dx, dz)) & last, 0).x
  vec2 slope = vec2(HEIGHT(1, 0) - HEIGHT(-1, 0), HEIGHT(0, 1) - HEIGHT(0, -1)) / (2.0 * area.texel);
  float foam = texelFetch(uInteraction, texel, 0).y;
  if (CURRENT == 1) {
    vec2 moved = texelFetch(uOpenness, texel, 0).yz * uSeconds;
    foam = textureLod(uInteraction, ((vec2(texel) + 0.5) * area.texel - moved) * area.inverseSide, 0.0).y;
  }
  foam = agedFoam(foam, texelFetch(uSources, texel, 0).y, uFoamFade);
  // The outermost texels stay flat, since everything beyond the area reads them.
  bool inside = all(greaterThan(texel, ivec2(0))) && all(lessThan(texel, last));
  imageStore(uResolved, texel, (inside ? vec4(HEIGHT(0, 0), foam, slope) : vec4(0.0)) * area.scale + area.bias);
}
