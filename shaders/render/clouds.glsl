// Clouds in three layers: high streaks of cirrus, a bank along the horizon, and heaps of cumulus before them.
// `puffs` is the texture that render::puffsImage() gives.
#include "common/lighting.glsl"
#include "common/noise.glsl"

// Where a direction meets a layer of cloud. At a `curve` of 0 the layer is flat. At 1 this is the stereographic
// projection, which keeps round things round.
vec2 onLayer(vec3 direction, float curve) { return direction.xz / (max(direction.y, 0.0) + curve); }

// Each channel is about -1 to 1. x is the height of the billows, yz is its gradient, and w is the fibres.
vec4 puffsAt(sampler2D puffs, vec2 uv) { return textureLod(puffs, uv, 0.0) * 2.0 - 1.0; }

struct CloudLight {
  vec3 shade;
  vec3 lit;
  vec3 lining;  // What thin cloud adds near the sun.
};

CloudLight cloudLight(Lighting lighting, vec3 direction) {
  float sunward = sunwardness(lighting, direction);
  vec3 shade = mix(0.62 * lighting.horizon + 0.3 * lighting.skyAmbient, lighting.zenith, 0.16 + 0.2 * sunward);
  const vec3 kSunReturned = vec3(0.39, 0.35, 0.42);  // Less green, or yellow sun and blue sky would add up to it.
  vec3 lit = 0.72 * lighting.horizon + kSunReturned * lighting.sunColor * (1.0 - 0.5 * sunward);
  return CloudLight(shade, lit, 0.5 * lighting.sunColor * square(sunward) * (1.0 - lighting.overcast));
}

// `weather` is a broad noise, which gathers the streaks and bends them.
vec3 addCirrus(CloudLight lights, sampler2D puffs, vec3 color, vec3 direction, vec2 drift, vec4 weather, float amount) {
  const mat2 kFibresFromLayer = mat2(vec2(0.17, -0.03), vec2(0.04, 0.13));
  vec4 wisps = puffsAt(puffs, kFibresFromLayer * (onLayer(direction, 0.2) - 0.4 * drift) + 0.035 * weather.xw);
  float density = ramp(0.1, 1.3, 1.3 * weather.w + 0.25 * wisps.w + 0.5 * wisps.x + 0.2 * amount);
  return mix(color, lights.lit + lights.lining, 0.45 * density * min(2.0 * amount, 1.0) * ramp(0.03, 0.2, direction.y));
}

// `amount` is the share of the sky that has clouds.
vec3 addClouds(Lighting lighting, sampler2D noise, sampler2D puffs, vec3 color, vec3 direction, float amount) {
  const float kDriftPerMetre = 0.0012;
  const float kCurve = 0.17;
  const float kHeapsPerLayer = 1.7;
  const float kWeatherPerLayer = 0.62;
  const float kPuffsPerLayer = 1.45;
  const float kBillow = 0.4;
  if (amount <= 0.0 || direction.y <= 0.0) return color;
  CloudLight lights = cloudLight(lighting, direction);
  vec2 drift = lighting.wind * (lighting.seconds * kDriftPerMetre);
  vec2 point = onLayer(direction, kCurve) - drift;
  vec4 weather = noiseAt(noise, kWeatherPerLayer * point + vec2(7.0, 3.0));
  vec4 heap = noiseAt(noise, kHeapsPerLayer * point);
  vec4 puff = puffsAt(puffs, kPuffsPerLayer * (onLayer(direction, 1.0) - kCurve * drift));
  color = addCirrus(lights, puffs, color, direction, drift, weather, amount);

  // Outwards on the layer is down in the picture, so a heap's top is where it thickens outwards.
  vec2 down = direction.xz;
  vec2 toLight = 0.8 * (lighting.sunDirection.xz - down * dot(down, lighting.sunDirection.xz)) - 0.8 * down;
  float puffLit = -dot(puff.yz, toLight);

  float bankTop = amount * (0.09 + 0.1 * weather.x + 0.03 * heap.w) + 0.02 * puff.x - direction.y;
  vec3 bank = mix(lights.shade, lights.lit, saturate(0.85 - 14.0 * bankTop + 0.5 * puffLit));
  color = mix(color, bank, 0.55 * ramp(0.0, 0.008, bankTop) * ramp(0.0, 0.06, direction.y));

  vec2 gradient = 0.6 * heap.yz + 0.25 * weather.yz;
  float top = ramp(-0.6, 0.5, dot(gradient, down));
  // Overhead the eye sees a heap's base, which is soft and shaded, and not its billows.
  float billowy = top * ramp(0.6, 0.2, direction.y);
  float thickness = 0.75 * heap.x + 0.55 * weather.x + 1.05 * (amount - 0.56) + kBillow * mix(0.35, 1.0, billowy) * puff.x;
  float cover = ramp(0.0, mix(0.3, 0.12, billowy), thickness);
  float facing = 0.64 - 0.42 * dot(gradient, toLight) + mix(0.04, 0.3, billowy) * puffLit - mix(0.75, 0.3, billowy) * thickness + 0.2 * puff.x;
  vec3 cloud = mix(lights.shade, lights.lit, ramp(-0.15, 1.0, facing)) + lights.lining * ramp(0.35, 0.0, thickness);
  return mix(color, cloud, cover * ramp(0.02, 0.17, direction.y));
}
