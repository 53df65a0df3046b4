// The weather's share of the surface, and the long waves that the wind raises.
#include "common/constants.glsl"

struct Wind {
  vec2 direction;
  float swell;         // The highest that the wind lifts the surface, in metres.
  float ripples;       // The typical slope of its ripples.
  float seconds;
  float rain;          // How often a drop lands, from 0 to 1.
  float dropStrength;
};

// The columns point downwind and across the wind.
mat2 windAxes(Wind wind) { return mat2(wind.direction, vec2(-wind.direction.y, wind.direction.x)); }

// The height and slope of a sine wave, whose wave vector `k` is in radians a metre.
vec3 swellWave(vec2 point, vec2 k, float seconds) {
  const float kPace = 0.6;  // At their true speed, waves this short would look hurried.
  float phase = dot(k, point) - sqrt(kGravity * length(k)) * kPace * seconds;
  return vec3(sin(phase), k * cos(phase));
}

// The swell's height, and its slope along X and Z: the sum of three waves that run roughly downwind.
vec3 swellAt(Wind wind, vec2 point) {
  vec2 local = point * windAxes(wind);
  vec3 sum = 0.5 * swellWave(local, vec2(1.3, 0.25), wind.seconds) + 0.3 * swellWave(local, vec2(1.75, -1.2), wind.seconds) +
             0.2 * swellWave(local, vec2(2.3, 1.9), wind.seconds);
  return wind.swell * vec3(sum.x, windAxes(wind) * sum.yz);
}
