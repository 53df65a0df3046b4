// The live picture, alone or against another.
#pragma option COMPARE
#pragma option STRETCHED
#include "editor/placement.glsl"

uniform sampler2D uLive;
uniform sampler2D uOther;
uniform bool uOtherTopFirst;
uniform vec4 uOtherRect;
uniform float uWipe;  // The other picture shows to the left of this.
uniform float uOpacity;
uniform float uDifferenceGain;  // Above 0, the difference shows instead.

in vec2 vUv;
out vec4 oColor;

void main() {
#if STRETCHED
  vec3 color = texture(uLive, vUv).rgb;
#else
  vec3 color = texelFetch(uLive, ivec2(vUv * vec2(textureSize(uLive, 0))), 0).rgb;
#endif
#if COMPARE
  vec2 at = placeIn(uOtherRect, vUv);
  vec4 other = texture(uOther, vec2(at.x, uOtherTopFirst ? at.y : 1.0 - at.y));
  other.rgb = isOnImage(at) ? other.rgb : kBackdrop;
  vec3 compared = uDifferenceGain > 0.0 ? abs(color - other.rgb) * uDifferenceGain : mix(color, other.rgb, uOpacity);
  color = vUv.x < uWipe ? compared : color;
#endif
  oColor = vec4(color, 1.0);
}
