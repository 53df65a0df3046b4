// Puffs that rise from a chimney, swell, and fade down the wind.
#include "common/noise_texture.glsl"
#include "render/particle.glsl"

uniform vec3 uChimney;
uniform int uPuffs;

void main() {
  const float kLife = 9.0;
  float cycle = light.seconds / kLife + float(gl_InstanceID) / float(uPuffs);
  float age = fract(cycle);
  vec3 random = hash3(ivec3(gl_InstanceID, floor(cycle), 5)) - 0.5;
  float born = light.seconds - age * kLife;
  vec2 drift = light.wind * (0.16 * kLife * age * age) + 0.5 * age * sin(vec2(0.9, 1.3) * born) + 0.5 * age * random.xz;
  float rise = 4.2 * age / (1.0 + 0.08 * length(light.wind));
  emitParticle(uChimney + vec3(drift.x, rise, drift.y), vec3(0.0), 0.13 + (0.62 + 0.4 * random.y) * age, vec3(0.82, 0.82, 0.86),
               0.42 * square(1.0 - age) * ramp(0.0, 0.04, age));
}
