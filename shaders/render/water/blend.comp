// The fine interaction texture as it is drawn: towards its edges it fades into the coarse one, so no seam shows.
#include "common/math.glsl"
#include "common/per_pixel.glsl"
#include "effects/water/interaction.glsl"
#include "render/water/constants.glsl"

uniform sampler2D uCoarse;
uniform vec3 uCoarseFromFine;  // The offset and the scale that take this texture's uv to the coarse one's.
uniform restrict writeonly image2D uBlended;

void main() {
  vec2 size = vec2(textureSize(uInteraction, 0));
  vec2 uv = (vec2(thisPixel()) + 0.5) / size;
  float inset = 0.5 - max(abs(uv.x - 0.5), abs(uv.y - 0.5));
  vec4 coarse = textureLod(uCoarse, uCoarseFromFine.xy + uv * uCoarseFromFine.z, 0.0);
  vec4 blended = mix(coarse, texelFetch(uInteraction, thisPixel(), 0), ramp(kFadeStartsAt, kFadeEndsAt, inset));
  // The outermost texels stay flat, since everything beyond the area reads them.
  imageStore(uBlended, thisPixel(), inset * size.x > 1.0 ? blended : area.bias);
}
