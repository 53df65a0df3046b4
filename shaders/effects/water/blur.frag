// The tutorial's solver: blur, and in the last pass fade and take this step's sources.
#pragma option LAST

uniform sampler2D uHeight;
uniform sampler2D uSources;
uniform sampler2D uOpenness;
uniform vec4 uTaps;  // Two offsets, each taken both ways.
uniform float uFade;
uniform float uHighest;

in vec2 vUv;
out float oHeight;

float pair(vec2 offset) { return textureLod(uHeight, vUv + offset, 0.0).x + textureLod(uHeight, vUv - offset, 0.0).x; }

void main() {
  oHeight = 0.25 * (pair(uTaps.xy) + pair(uTaps.zw));
#if LAST
  ivec2 texel = ivec2(gl_FragCoord.xy);
  oHeight = clamp(oHeight * uFade + texelFetch(uSources, texel, 0).x, -uHighest, uHighest);
  oHeight *= texelFetch(uOpenness, texel, 0).x;
#endif
}
