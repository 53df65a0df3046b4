// Lays out and lights one particle's quad.
#include "common/light.glsl"
#include "common/quad.glsl"
#include "common/shadow.glsl"
#include "common/view.glsl"
#include "render/airborne.glsl"

out vec2 vCorner;
flat out vec4 vColor;

void emitParticle(Particle particle) {
  vCorner = quadCorner() * 2.0 - 1.0;
  ParticleCorner corner = particleCorner(particle, vCorner, view.clipFromWorld, view.size, view.focalPixels);
  gl_Position = corner.clip;
  vec3 lit = lightOnParticle(light, particle.position, sunShadow(particle.position, vec3(0.0)));
  vColor = vec4(particle.albedo * lit, 1.0) * corner.opacity;
}
