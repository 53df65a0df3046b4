// Smoke, flakes and rain, as pure functions of the time. None has any state.
#include "common/lighting.glsl"
#include "common/noise.glsl"

struct Particle {
  vec3 position;
  vec3 smear;  // The motion blur: how far it moves while the shutter is open.
  float radius;
  vec3 albedo;
  float opacity;
};

// One of the puffs that rise from a chimney, swell, and fade down the wind.
Particle smokePuff(Lighting lighting, vec3 chimney, int index, int count) {
  const float kLife = 9.0;
  float cycle = lighting.seconds / kLife + float(index) / float(count);
  float age = fract(cycle);
  vec3 random = hash3(ivec3(index, int(floor(cycle)), 5)) - 0.5;
  float born = lighting.seconds - age * kLife;
  vec2 drift = lighting.wind * (0.16 * kLife * age * age) + 0.5 * age * sin(vec2(0.9, 1.3) * born) + 0.5 * age * random.xz;
  float rise = 4.2 * age / (1.0 + 0.08 * length(lighting.wind));
  return Particle(chimney + vec3(drift.x, rise, drift.y), vec3(0.0), 0.13 + (0.62 + 0.4 * random.y) * age, vec3(0.82, 0.82, 0.86),
                  0.42 * square(1.0 - age) * ramp(0.0, 0.04, age));
}

// A snowflake or a raindrop. Each falls through a box that tiles the world, and this is the copy in front of the eye.
Particle fallingParticle(Lighting lighting, vec3 eye, vec3 forward, int index, bool flake) {
  vec3 home = hash3(ivec3(index, 1, 2));
  vec3 random = hash3(ivec3(index, 3, 4));
  float side = index % 3 == 0 ? 9.0 : 24.0;
  vec3 velocity = vec3(lighting.wind.x, flake ? -1.1 : -7.0, lighting.wind.y) * (0.75 + 0.5 * random.x);
  vec3 centre = eye + forward * 0.42 * side;
  vec3 local = fract(home + (velocity * lighting.seconds - centre) / side) - 0.5;
  vec3 position = centre + local * side;
  if (flake) position.xz += 0.12 * sin(lighting.seconds * (1.0 + 1.5 * random.yz) + 40.0 * random.zy);
  float opacity = ramp(0.5, 0.42, max(abs(local.x), max(abs(local.y), abs(local.z))));
  return Particle(position, velocity * (flake ? 0.006 : 0.035), flake ? 0.005 + 0.009 * random.y : 0.002, vec3(1.0),
                  opacity * (flake ? 0.9 : 0.45));
}

// The corner of a particle's quad.
struct ParticleCorner {
  vec4 clip;
  float opacity;
};

// `corner` runs from -1 to 1. `focalPixels` is the pixels that 1 m covers at a distance of 1 m.
ParticleCorner particleCorner(Particle particle, vec2 corner, mat4 clipFromWorld, vec2 pictureSize, float focalPixels) {
  vec4 clip = clipFromWorld * vec4(particle.position, 1.0);
  vec4 ahead = clipFromWorld * vec4(particle.position + particle.smear, 1.0);
  vec2 streak = (ahead.xy / max(ahead.w, 0.1) - clip.xy / max(clip.w, 0.1)) * pictureSize * 0.25;
  // A particle smaller than a pixel is drawn larger and fainter, so that it does not flicker.
  float pixels = particle.radius * focalPixels / max(clip.w, 0.1);
  float drawn = max(pixels, 1.0);
  float opacity = particle.opacity * (pixels / drawn * smoothstep(0.6, 1.8, clip.w));
  vec2 along = normalize(streak + vec2(0.0, 1e-4));
  vec2 offset = vec2(along.y, -along.x) * drawn * corner.x + (along * drawn + streak) * corner.y;
  return ParticleCorner(opacity > 0.004 ? clip + vec4(offset * 2.0 / pictureSize * clip.w, 0.0, 0.0) : vec4(2.0, 2.0, 2.0, 1.0), opacity);
}

// `sun` is 1 in the sun and 0 in shadow.
vec3 lightOnParticle(Lighting lighting, vec3 position, float sun) {
  vec3 sky = (1.25 + 0.6 * lighting.overcast) * lighting.skyAmbient;
  return sky + lighting.sunColor * (0.2 + 0.5 * sun) + lampLight(lighting, position, vec3(0.0, 1.0, 0.0));
}

// The share of its opacity that a particle has at a point of its quad.
float particleDisc(vec2 corner) { return ramp(1.0, 0.35, dot(corner, corner)); }
