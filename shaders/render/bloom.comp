// One step down the bloom's pyramid, or one step up, which adds to the level's own light: four bilinear taps.
#include "common/per_pixel.glsl"

uniform sampler2D uSource;
uniform float uSpread;  // In texels of the result.
uniform float uThreshold;
uniform bool uAdds;
layout(rgba16f) uniform image2D uResult;

vec3 tap(float x, float y) {
  vec2 uv = (vec2(thisPixel()) + 0.5 + uSpread * vec2(x, y)) / vec2(imageSize(uResult));
  vec3 color = clamp(textureLod(uSource, uv, 0.0).rgb, 0.0, 14.0);
  return color * max(1.0 - uThreshold / max(max(color.r, color.g), max(color.b, 1e-6)), 0.0);
}

void main() {
  vec3 blurred = (tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * 0.25;
  imageStore(uResult, thisPixel(), vec4(blurred + (uAdds ? imageLoad(uResult, thisPixel()).rgb : vec3(0.0)), 1.0));
}
