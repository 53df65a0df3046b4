// Stylised clouds: heaps of round lobes on flat bases, in three rings round the sky, under a thin high veil.
#include "common/lighting.glsl"
#include "common/noise.glsl"

vec3 addVeil(Lighting lighting, sampler2D noise, vec3 color, vec3 direction, float amount) {
  vec2 point = direction.xz / (max(direction.y, 0.0) + 0.3) + lighting.wind * lighting.seconds * 0.001;
  vec4 veil = noiseAt(noise, point * vec2(1.1, 2.6) + 3.0);
  vec4 wisps = noiseAt(noise, point * vec2(3.0, 15.0) + vec2(0.0, 2.5 * veil.w));
  float density = ramp(0.05, 1.0, veil.x + 0.3 * veil.w + 0.3 * wisps.x + 0.15 * wisps.w);
  return mix(color, lighting.horizon + 0.1 * lighting.sunColor, 0.55 * amount * density * ramp(0.2, 0.55, direction.y));
}

// One cloud (a heap) spans x from -1 to 1, and stands on y = 0. Returns in x how far inside it the point is, and in yz
// which way its surface faces there, from a smooth maximum over the lobes.
vec3 heapAt(vec2 point, vec3 own) {
  const int kLobes = 9;
  float summit = 0.7 * own.x - 0.35;
  vec3 heap = vec3(-1.0, 0.0, 0.0);
  for (int i = 0; i < kLobes; ++i) {
    vec2 random = fract(own.yz * (7.3 + 11.7 * float(i)));
    float x = 1.6 * (float(i) + 0.3 + 0.4 * random.x) / float(kLobes) - 0.8;
    float swell = square(saturate(1.0 - square(x - summit) * 1.7));
    float radius = 0.105 + swell * (0.04 + 0.13 * random.y);
    vec2 offset = point - vec2(x, 0.1 * radius + swell * (0.08 + 0.13 * random.y));
    offset.y = min(offset.y, 0.0) * 0.45 + max(offset.y, 0.0);  // Each reaches down to the base.
    float inside = radius - length(offset);
    heap = vec3(max(heap.x, inside), mix(heap.yz, offset / radius, saturate(0.5 + 14.0 * (inside - heap.x))));
  }
  return heap;
}

// `amount` is the share of the sky that has clouds.
vec3 addClouds(Lighting lighting, sampler2D noise, vec3 color, vec3 direction, float amount) {
  color = addVeil(lighting, noise, color, direction, amount);
  // Each ring is cut into cells, with room for one heap in each. Lower rings are farther, so their cells are smaller.
  float rise = direction.y * inversesqrt(max(1.0 - square(direction.y), 1e-4));
  vec3 ring = rise < 0.142 ? vec3(0.075, 0.067, 26.0) : rise < 0.25 ? vec3(0.142, 0.108, 16.0) : vec3(0.25, 0.19, 9.0);  // Its foot, height and cells.
  float turns = atan(direction.x, direction.z + 1e-9) / (2.0 * kPi) + 0.0013 * ring.y * lighting.wind.x * lighting.seconds;
  float along = fract(turns + 0.035) * ring.z;
  vec3 own = hash3(ivec3(int(along), int(ring.z), 5));
  float size = (0.45 + 0.5 * own.y) * ramp(0.0, 0.2, 1.35 * amount - own.z - ring.y) + 1e-3;
  vec2 cell = vec2(2.0 * fract(along) - 1.0, (rise - ring.x) * ring.z / kPi - 0.02);
  vec2 point = (cell - (1.0 - size) * vec2(2.0 * own.x - 1.0, 0.5 * fract(9.0 * own.x))) / size;
  vec4 curls = noiseAt(noise, point * 9.0 + 32.0 * own.xy);
  vec3 heap = heapAt(point + 0.016 * curls.xw, own);

  float soft = 0.007 / max(size, 0.2);
  float cover = ramp(-soft, soft, heap.x) * ramp(-0.012, 0.03, point.y + 0.01 * curls.x);
  float sideways = dot(normalize(vec2(direction.z, -direction.x) + 1e-6), lighting.sunDirection.xz);
  float facing = 0.55 * sideways * heap.y + 0.5 * heap.z + 2.2 * point.y + 0.06 * curls.x;
  vec3 shade = mix(lighting.horizon, lighting.zenith, 0.3);
  vec3 lit = 0.8 * lighting.horizon + 0.42 * lighting.sunColor;
  return mix(color, mix(shade, lit, 0.3 * ramp(-0.2, 0.2, facing) + 0.7 * ramp(0.25, 0.5, facing)), cover * (0.68 + 1.5 * ring.y));
}
