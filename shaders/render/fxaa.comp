// Blurs along edges and not across them, after the console form of Lottes's FXAA (2011).
#include "common/math.glsl"
#include "common/per_pixel.glsl"

uniform sampler2D uPicture;
layout(rgba8) writeonly uniform image2D uResult;

vec3 tap(vec2 offset) { return textureLod(uPicture, (vec2(thisPixel()) + 0.5 + offset) / vec2(textureSize(uPicture, 0)), 0.0).rgb; }
float brightness(vec3 color) { return dot(color, vec3(0.3, 0.59, 0.11)); }

void main() {
  vec3 centre = texelFetch(uPicture, min(thisPixel(), textureSize(uPicture, 0) - 1), 0).rgb;
  vec4 corners = vec4(brightness(tap(vec2(-0.5, -0.5))), brightness(tap(vec2(0.5, -0.5))), brightness(tap(vec2(-0.5, 0.5))),
                      brightness(tap(vec2(0.5, 0.5))));
  vec2 gradient = vec2(dot(corners, vec4(-1.0, 1.0, -1.0, 1.0)), dot(corners, vec4(-1.0, -1.0, 1.0, 1.0)));
  float contrast = length(gradient);
  vec2 along = vec2(-gradient.y, gradient.x) / max(contrast, 1e-4);
  // An edge that is nearly horizontal or vertical has long stair steps, so the taps reach farther along it.
  along *= 0.55 + 0.9 * ramp(0.4, 0.08, min(abs(along.x), abs(along.y)));
  vec3 blurred = (tap(along) + tap(-along)) * 0.36 + centre * 0.28;
  imageStore(uResult, thisPixel(), vec4(mix(centre, blurred, smoothstep(0.04, 0.14, contrast)), 1.0));
}
