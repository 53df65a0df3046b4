#include "common/lighting.glsl"
#include "effects/toon/material/displacement.glsl"

// How far the wind has bent a stem at this height. Gusts travel downwind. A gale bends it by `sway` metres, 1 m up.
vec3 swayAt(Lighting lighting, float sway, vec3 position, float height) {
  const float kGustsPerSecond = 0.3;
  const float kGustsPerMetre = 0.3;
  const float kHalfBentSpeed = 4.0;
  float speed = length(lighting.wind);
  float phase = kGustsPerSecond * lighting.seconds - kGustsPerMetre * dot(position.xz, lighting.wind) / (speed + 0.1);
  float gust = 0.6 + 0.5 * wave(phase) + 0.25 * wave(2.3 * phase);
  vec2 bend = lighting.wind / (speed + kHalfBentSpeed) * gust;
  return vec3(bend.x, 0.0, bend.y) * (sway * square(max(height, 0.0)));
}
