// One channel of a map in grey, or the first three in colour, with a range stretched from black to white.
#include "editor/placement.glsl"

uniform sampler2D uMap;  // Row 0 is the top.
uniform int uChannels;
uniform int uShown;  // A channel, or 4 for all.
uniform vec2 uRange;
uniform int uMarkNan;
uniform vec4 uRect;

in vec2 vUv;
out vec4 oColor;

float channelAt(ivec2 texel, int channel) {
  return channel < uChannels ? texelFetch(uMap, texel, 0)[channel] : uRange.x;
}

void main() {
  vec2 at = placeIn(uRect, vUv);
  ivec2 size = textureSize(uMap, 0);
  ivec2 texel = clamp(ivec2(at * vec2(size)), ivec2(0), size - 1);
  ivec3 channels = uChannels == 1 ? ivec3(0) : uShown < 4 ? ivec3(uShown) : ivec3(0, 1, 2);
  vec3 value = vec3(channelAt(texel, channels.r), channelAt(texel, channels.g), channelAt(texel, channels.b));
  vec3 color = clamp((value - uRange.x) / (uRange.y - uRange.x), 0.0, 1.0);
  if (any(isnan(value)) || any(isinf(value))) color = uMarkNan != 0 ? vec3(1.0, 0.0, 1.0) : vec3(0.0);
  oColor = vec4(isOnImage(at) ? color : kBackdrop, 1.0);
}
