// The light and the air, as a struct and pure functions of it. Colours are linear. A matte surface shows albedo times light.
#include "common/math.glsl"

struct Lighting {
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
  vec3 nearAir;  // The colour of the haze close by. Far off it is the sky's.
  vec2 wind;     // Metres a second.
  vec4 lampPosition[kMaxLamps];
  vec4 lampColor[kMaxLamps];
};

vec3 ambientLight(Lighting lighting, vec3 normal) { return mix(lighting.groundAmbient, lighting.skyAmbient, 0.5 + 0.5 * normal.y); }

// 1 towards the sun, and about 0 from a right angle on.
float sunwardness(Lighting lighting, vec3 direction) { return square(square(saturate(0.5 + 0.5 * dot(direction, lighting.sunDirection)))); }

// The clear sky in a direction, without the sun's disc or clouds.
vec3 skyColor(Lighting lighting, vec3 direction) {
  float low = square(square(1.0 - saturate(1.35 * direction.y)));
  float sunward = sunwardness(lighting, direction);
  vec3 sky = mix(lighting.zenith, lighting.horizon, low);
  return mix(sky, lighting.sunGlow, sunward * (0.8 * low * low + 0.3 * square(square(sunward))));
}

// Fades a surface into the air between it and the eye.
vec3 applyHaze(Lighting lighting, vec3 color, vec3 fromEye) {
  float distance = length(fromEye);
  // Clear air thins with height, so peaks stand out of the haze in the valleys.
  const float kHazeHeight = 210.0;
  // Haze scatters light forwards, so towards the sun it looks thicker, and has the sun's colour even close by.
  const float kThickerTowardsSun = 2.0;
  vec3 direction = fromEye / max(distance, 1e-4);
  float backlit = square(square(sunwardness(lighting, direction))) * (1.0 - lighting.overcast);
  float density = lighting.hazeDensity * (1.0 + kThickerTowardsSun * backlit);
  float amount = 1.0 - exp(-distance * density / (1.0 + max(fromEye.y, 0.0) / kHazeHeight));
  float far = mix(0.1 + 0.6 * lighting.overcast + 0.3 * backlit, 1.0, amount * amount);
  vec3 air = mix(lighting.nearAir, skyColor(lighting, direction), far);
  return mix(color, air, amount);
}

// The air between the eye and a point turns a colour into colour * transmittance + inscatter.
struct Haze {
  vec3 inscatter;
  float transmittance;
};

Haze hazeAlong(Lighting lighting, vec3 fromEye) {
  vec3 inscatter = applyHaze(lighting, vec3(0.0), fromEye);
  return Haze(inscatter, applyHaze(lighting, vec3(1.0), fromEye).g - inscatter.g);
}

// A lamp is not a point, so its light stays finite beside it, and reaches a little past where N·L is 0.
const float kLampSizeSquared = 0.6;

float lampFacing(float cosine) { return saturate(0.25 + 0.75 * cosine); }

// The light of lanterns and windows.
vec3 lampLight(Lighting lighting, vec3 position, vec3 normal) {
  const float kCutOff = 0.007;  // Its light ends where it has fallen this low, about 12 m away.
  vec3 sum = vec3(0.0);
  for (int i = 0; i < kMaxLamps; ++i) {
    vec3 toLamp = lighting.lampPosition[i].xyz - position;
    float distanceSquared = dot(toLamp, toLamp) + 1e-4;
    float facing = lampFacing(dot(toLamp, normal) * inversesqrt(distanceSquared));
    sum += lighting.lampColor[i].rgb * facing * max(1.0 / (distanceSquared + kLampSizeSquared) - kCutOff, 0.0);
  }
  return sum;
}
