// Stylised clouds: heaps with flat bases in rings round the sky, under a thin high veil.
#include "common/light.glsl"
#include "common/noise.glsl"

// `amount` is the share of the sky that has them.
vec3 addClouds(vec3 color, vec3 direction, float amount) {
  vec2 blown = light.wind * light.seconds * 0.0015;
  vec4 veil = noiseAt(direction.xz / (max(direction.y, 0.0) + 0.3) * vec2(1.1, 2.6) + blown + 3.0);
  vec4 wisps = noiseAt(direction.xz / (max(direction.y, 0.0) + 0.3) * vec2(3.0, 15.0) + vec2(0.0, 2.5 * veil.w) + blown);
  vec3 lit = 0.8 * light.horizon + 0.42 * light.sunColor;
  color = mix(color, light.horizon + 0.1 * light.sunColor, 0.55 * amount * ramp(0.05, 1.0, veil.x + 0.3 * veil.w + 0.3 * wisps.x + 0.15 * wisps.w) * ramp(0.2, 0.55, direction.y));

  // Each ring reads the noise along a circle, so that it closes without a seam. Lower rings are farther and smaller.
  vec2 outward = normalize(direction.xz + 1e-6);
  float level = 1.55 * log2(max(direction.y, 0.0) + 0.09) + 0.14 * veil.w * ramp(0.3, 0.16, direction.y) + 4.33;
  float ring = floor(level);
  float height = fract(level) - 0.1;
  vec2 point = outward * 5.6 * exp2(-0.5 * min(ring, 1.6)) + blown + 7.3 * ring + vec2(21.7, 11.9);
  vec4 heap = noiseAt(point);
  vec4 puffs = noiseAt(point * 4.0 + outward * 1.4 * height);
  vec4 curls = noiseAt(point * 11.0 + outward * 3.8 * height);
  // Folded noise has round bumps and sharp creases.
  float top = (0.8 * heap.x + 0.3 * heap.w) * (1.0 + 0.15 * ring * ring) + 1.3 * amount - 0.66 - 0.07 * ring * ring;
  top /= 1.0 + 1.1 * max(top, 0.0);
  float billows = (0.34 * abs(puffs.x) + 0.075 * abs(curls.x)) * ramp(-0.15, 0.2, top);
  float inside = top + billows - height * (0.25 + 1.5 * height) - 0.08;
  float cover = ramp(0.0, 0.022, inside) * ramp(-0.03, 0.05, height + 0.07 * puffs.w) * ramp(0.9, 0.8, height) * step(0.0, ring) * step(ring, 2.5);

  vec2 bulge = sign(puffs.x) * puffs.yz * 0.5 + sign(curls.x) * curls.yz * 0.16;
  vec2 along = vec2(outward.y, -outward.x);
  float facing = -0.3 * dot(bulge, along * dot(along, light.sunDirection.xz) + 0.6 * outward) + 1.3 * height - 0.9 * inside + 0.4 * abs(puffs.x);
  vec3 shade = mix(light.horizon, light.zenith, 0.33);
  return mix(color, mix(shade, lit, smoothstep(-0.02, 0.3, facing)), cover * (0.7 + 0.12 * ring));
}
