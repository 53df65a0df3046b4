#pragma option BLOOM
#pragma option GRADED
#include "common/per_pixel.glsl"
#include "params/render_block.glsl"
#include "render/grading.glsl"
#include "render/tone.glsl"

uniform sampler2D uLight;
uniform sampler2D uBloom;
uniform vec3 uWhiteGains;
layout(rgba8) writeonly uniform image2D uResult;

void main() {
  ivec2 pixel = min(thisPixel(), textureSize(uLight, 0) - 1);
  vec2 uv = (vec2(pixel) + 0.5) / vec2(textureSize(uLight, 0));
  vec4 texel = texelFetch(uLight, pixel, 0);
  vec3 color = max(texel.rgb, 0.0);
#if BLOOM
  color += 0.5 * render.bloom * textureLod(uBloom, uv, 0.0).rgb;
#endif
  color *= exposureAt(uv, render.exposure, render.vignette);
  if (GRADED == 1) color = gradeLight(color, uWhiteGains, render.saturation);
  vec3 shown = srgbFromLinear(toneMap(color));
  if (GRADED == 1) shown = withContrast(shown, render.contrast);
  // Half a step of noise hides the bands in the sky and on smooth snow (Jimenez's interleaved gradient noise, 2014).
  float dither = fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715)))) - 0.5;
  imageStore(uResult, pixel, vec4(shown + dither / 255.0, texel.a));
}
