#pragma option BLOOM
#include "params/render.glsl"
#include "render/tone.glsl"

uniform sampler2D uLight;
uniform sampler2D uBloom;
in vec2 vUv;
out vec4 oColor;

void main() {
  vec3 color = max(texelFetch(uLight, ivec2(gl_FragCoord.xy), 0).rgb, 0.0);
#if BLOOM
  color += 0.5 * render.bloom * textureLod(uBloom, vUv, 0.0).rgb;
#endif
  vec2 fromCentre = vUv - 0.5;
  color *= exp2(render.exposure) * (1.0 - 1.9 * render.vignette * dot(fromCentre, fromCentre));
  // Half a step of noise hides the bands in the sky and on smooth snow (Jimenez's interleaved gradient noise, 2014).
  float dither = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715)))) - 0.5;
  oColor = vec4(srgbFromLinear(toneMap(color)) + dither / 255.0, 1.0);
}
