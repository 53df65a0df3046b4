// The frame's light and air: see render::Lighting. Colours are linear. A matte surface shows albedo times light.
#include "common/math.glsl"

const int kMaxLamps = 4;

layout(std140) uniform Light {
  vec3 sunDirection;  // Towards the sun, or by night the moon.
  float seconds;      // Simulated time.
  vec3 sunColor;      // The light on a surface that faces it.
  float hazeDensity;  // Per metre.
  vec3 skyAmbient;    // The light on a level surface in shadow.
  float night;        // 0 by day and 1 by night.
  vec3 groundAmbient;
  float overcast;
  vec3 zenith;
  vec3 horizon;
  vec3 sunGlow;
  vec2 wind;  // Metres a second.
  vec4 lampPosition[kMaxLamps];
  vec4 lampColor[kMaxLamps];
} light;

vec3 ambientLight(vec3 normal) { return mix(light.groundAmbient, light.skyAmbient, 0.5 + 0.5 * normal.y); }

// The clear sky in a direction, without the sun's disc or clouds.
vec3 skyColor(vec3 direction) {
  float low = square(square(1.0 - saturate(1.35 * direction.y)));
  float sunward = square(square(saturate(0.5 + 0.5 * dot(direction, light.sunDirection))));
  vec3 sky = mix(light.zenith, light.horizon, low);
  return mix(sky, light.sunGlow, sunward * (0.8 * low * low + 0.3 * square(square(sunward))));
}

// Fades a surface into the air between it and the eye.
vec3 applyHaze(vec3 color, vec3 fromEye) {
  float distance = length(fromEye);
  // Clear air thins with height, so peaks stand out of the haze in the valleys.
  float amount = 1.0 - exp(-distance * light.hazeDensity / (1.0 + max(fromEye.y, 0.0) / 210.0));
  // The air close by is bluer than the horizon, whose light has come a long way.
  float far = mix(0.1 + 0.6 * light.overcast, 1.0, amount * amount);
  vec3 air = mix(light.horizon * vec3(0.44, 0.68, 1.0), skyColor(fromEye / max(distance, 1e-4)), far);
  return mix(color, air, amount);
}

// The light of lanterns and windows.
vec3 lampLight(vec3 position, vec3 normal) {
  vec3 sum = vec3(0.0);
  for (int i = 0; i < kMaxLamps; ++i) {
    vec3 toLamp = light.lampPosition[i].xyz - position;
    float distanceSquared = dot(toLamp, toLamp) + 1e-4;
    float facing = saturate(0.25 + 0.75 * dot(toLamp, normal) * inversesqrt(distanceSquared));
    sum += light.lampColor[i].rgb * facing * max(1.0 / (distanceSquared + 0.6) - 0.007, 0.0);
  }
  return sum;
}
