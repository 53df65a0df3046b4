// Looking things up in the picture of the opaque scene: Unity's _CameraOpaqueTexture and _CameraDepthTexture.
#include "effects/water/constants.glsl"

struct Screen {
  mat4 clipFromWorld;
  mat3 rayFromUv;     // Takes (u, v, 1) to the ray through that point, scaled to advance 1 m along the view's axis.
  vec3 eye;
  vec3 forward;
  vec2 size;          // In pixels.
  float focalPixels;  // The pixels of the display that 1 m covers at a distance of 1 m.
  float nearPlane;
  float depthOffset;  // 0 where there is no far plane: see eyeDepthAt().
  bool halfDepth;     // The depth texture has half the picture's size.
  bool mirrored;      // There is a picture of the scene as the calm surface mirrors it.
};

vec3 rayThrough(Screen screen, vec2 uv) { return screen.rayFromUv * vec3(uv, 1.0); }

vec2 screenUv(Screen screen, vec3 position) {
  vec4 clip = screen.clipFromWorld * vec4(position, 1.0);
  return clip.xy / max(clip.w, 1e-4) * 0.5 + 0.5;
}

vec3 sceneColorAt(sampler2D sceneColor, Screen screen, vec2 uv) { return texelFetch(sceneColor, ivec2(uv * screen.size), 0).rgb; }

// Metres along the view's axis, as Unity's LinearEyeDepth() gives. The texture holds nearPlane over that, less depthOffset, and 0 for the sky.
float eyeDepthAt(sampler2D sceneDepth, Screen screen, vec2 uv) {
  return screen.nearPlane / max(texelFetch(sceneDepth, ivec2(uv * screen.size) >> (screen.halfDepth ? 1 : 0), 0).x + screen.depthOffset, 1e-7);
}

// The point of the picture that lies towards `position` from `uv`, and at most `share` of the greatest bend away.
vec2 bentUv(Screen screen, vec2 uv, vec3 position, float share) {
  float mostPixels = share * screen.size.y / float(kBendsPerPicture);
  vec2 pixels = (screenUv(screen, position) - uv) * screen.size;
  pixels /= 1.0 + length(pixels) / mostPixels;
  // The shift dies away towards the edge that it points at, beyond which there is no picture.
  vec2 room = mix(uv, 1.0 - uv, step(0.0, pixels)) * screen.size;
  pixels *= min(room / (2.0 * mostPixels), 1.0);
  return clamp(uv * screen.size + pixels, vec2(0.5), screen.size - 0.5) / screen.size;
}
