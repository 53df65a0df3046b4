// Lays out and lights one particle's quad.
#include "common/light.glsl"
#include "common/quad.glsl"
#include "common/shadow.glsl"
#include "common/view.glsl"

out vec2 vCorner;
flat out vec4 vColor;

// `smear` is the motion blur: how far the particle moves while the shutter is open.
void emitParticle(vec3 position, vec3 smear, float radius, vec3 albedo, float opacity) {
  vec4 clip = view.clipFromWorld * vec4(position, 1.0);
  vec4 ahead = view.clipFromWorld * vec4(position + smear, 1.0);
  vec2 streak = (ahead.xy / max(ahead.w, 0.1) - clip.xy / max(clip.w, 0.1)) * view.size * 0.25;
  // A particle smaller than a pixel is drawn larger and fainter, so that it does not flicker.
  float pixels = radius * view.focalPixels / max(clip.w, 0.1);
  float drawn = max(pixels, 1.0);
  opacity *= pixels / drawn * smoothstep(0.6, 1.8, clip.w);
  vec2 along = normalize(streak + vec2(0.0, 1e-4));
  vCorner = quadCorner() * 2.0 - 1.0;
  vec2 offset = vec2(along.y, -along.x) * drawn * vCorner.x + (along * drawn + streak) * vCorner.y;
  gl_Position = opacity > 0.004 ? clip + vec4(offset * 2.0 / view.size * clip.w, 0.0, 0.0) : vec4(2.0, 2.0, 2.0, 1.0);
  vec3 lit = (1.25 + 0.6 * light.overcast) * light.skyAmbient + light.sunColor * (0.2 + 0.5 * sunShadow(position, vec3(0.0))) + lampLight(position, vec3(0.0, 1.0, 0.0));
  vColor = vec4(albedo * lit, 1.0) * opacity;
}
