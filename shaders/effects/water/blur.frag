// The tutorial's solver: blur, and in the last pass fade and take this step's sources.
#pragma option LAST

uniform sampler2D uHeight;
uniform sampler2D uSources;
uniform sampler2D uOpenness;
uniform vec4 uTaps;  // Two offsets, each taken both ways.
uniform float uFade;
uniform float uHighest;
uniform float uCarry;  // How far a current of 1 m/s moves the heights in this step, in uv.

in vec2 vUv;
out float oHeight;

float pair(vec2 uv, vec2 offset) { return textureLod(uHeight, uv + offset, 0.0).x + textureLod(uHeight, uv - offset, 0.0).x; }

void main() {
  ivec2 texel = ivec2(gl_FragCoord.xy);
  vec3 openness = LAST == 1 ? texelFetch(uOpenness, texel, 0).xyz : vec3(0.0);
  vec2 uv = vUv - openness.yz * uCarry;
  oHeight = 0.25 * (pair(uv, uTaps.xy) + pair(uv, uTaps.zw));
#if LAST
  oHeight = clamp(oHeight * uFade + texelFetch(uSources, texel, 0).x, -uHighest, uHighest) * openness.x;
#endif
}
