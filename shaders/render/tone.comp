#pragma option BLOOM
#pragma option GRADED
#include "common/per_pixel.glsl"
#include "params/render_block.glsl"
#include "render/grading.glsl"
#include "render/tone.glsl"
#include "render/tone_constants.glsl"

uniform sampler2D uLight;
uniform sampler2D uBloom;
uniform vec3 uWhiteGains;
layout(rgba8) writeonly uniform image2D uResult;

void show(ivec2 pixel, vec2 uv, vec3 glow) {
  vec4 texel = texelFetch(uLight, min(pixel, textureSize(uLight, 0) - 1), 0);
  vec3 color = (max(texel.rgb, 0.0) + glow) * exposureAt(uv, render.exposure, render.vignette);
  if (GRADED == 1) color = gradeLight(color, uWhiteGains, render.saturation);
  vec3 shown = srgbFromLinear(toneMap(color));
  if (GRADED == 1) shown = withContrast(shown, render.contrast);
  // Half a step of noise hides the bands in the sky and on smooth snow (Jimenez's interleaved gradient noise, 2014).
  float dither = fract(52.9829189 * fract(dot(vec2(pixel), vec2(0.06711056, 0.00583715)))) - 0.5;
  imageStore(uResult, pixel, vec4(shown + dither / 255.0, texel.a));
}

vec3 glowAt(vec2 uv) {
#if BLOOM
  return 0.5 * render.bloom * textureLod(uBloom, uv, 0.0).rgb;
#else
  return vec3(0.0);
#endif
}

// Each invocation takes a short column of pixels. The bloom is so smooth that only its ends need to look it up.
void main() {
  ivec2 foot = thisPixel() * ivec2(1, kTonedRows);
  vec2 texel = 1.0 / vec2(textureSize(uLight, 0));
  vec2 uv = (vec2(foot) + 0.5) * texel;
  vec3 lowest = glowAt(uv);
  vec3 rise = (glowAt(uv + vec2(0.0, float(kTonedRows - 1) * texel.y)) - lowest) / float(kTonedRows - 1);
  for (int row = 0; row < kTonedRows; ++row)
    show(foot + ivec2(0, row), uv + vec2(0.0, float(row) * texel.y), lowest + float(row) * rise);
}
