// The sky behind everything: clouds, the sun or the moon, and stars.
#include "common/light.glsl"
#include "common/noise.glsl"
#include "common/view.glsl"
#include "params/sky.glsl"

in vec2 vUv;
out vec4 oColor;

// Flat-bottomed banks of cloud on a dome, lit from the sun's side.
vec3 addClouds(vec3 color, vec3 direction) {
  vec2 point = direction.xz / (max(direction.y, 0.0) + 0.16) * vec2(1.05, 1.1) + light.wind * light.seconds * 0.0015 + 3.0;
  vec4 broad = noiseAt(point);
  vec4 puffs = noiseAt(point * 3.7 + 0.25 * broad.yz);
  vec4 wisps = noiseAt(point * 11.0);
  float density = broad.x + 0.3 * puffs.x + 0.09 * wisps.x - mix(0.85, -0.5, max(sky.clouds, light.overcast));
  float cover = smoothstep(0.0, 0.14, density) * smoothstep(0.02, 0.12, direction.y);
  float sunward = dot(broad.yz + 0.5 * puffs.yz, light.sunDirection.xz);
  vec3 shade = mix(light.horizon, light.zenith, 0.22) * 0.95;
  vec3 lit = 0.75 * light.horizon + 0.5 * light.sunColor;
  return mix(color, mix(lit, shade, smoothstep(-0.25, 0.75, 1.3 * density + 0.35 * sunward)), 0.9 * cover);
}

float stars(vec3 direction) {
  vec3 grid = direction * 70.0;
  vec3 random = hash3(ivec3(floor(grid)));
  float pixels = length(fract(grid) - 0.25 - 0.5 * random) / 70.0 * min(view.focalPixels, 1400.0);
  return square(saturate(1.0 - pixels / 1.4)) * square(random.x) * smoothstep(0.03, 0.25, direction.y);
}

void main() {
  vec3 direction = normalize(viewRay(vUv));
  float fromSun = distance(direction, light.sunDirection);
  float disc = 14.0 * ramp(0.021, 0.018, fromSun) + 0.5 * exp(-14.0 * fromSun);
  vec3 color = skyColor(direction) + (light.sunColor * disc + 1.5 * light.night * stars(direction)) * (1.0 - light.overcast);
  color = addClouds(color, direction);
  // Falling snow hides the sky as it does the land.
  color = applyHaze(color, direction * 600.0 * light.overcast);
  oColor = vec4(sky.backdrop ? vec3(0.3, 0.37, 0.48) : color, 1.0);
}
