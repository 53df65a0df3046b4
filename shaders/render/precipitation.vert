// Snowflakes, followed by raindrops.
#include "render/meshes/roofs.glsl"
#include "render/particle.glsl"

uniform int uFlakes;

void main() {
  Particle particle = fallingParticle(light, view.eye, view.forward, gl_InstanceID, gl_InstanceID < uFlakes);
  if (underRoof(particle.position)) particle.opacity = 0.0;
  emitParticle(particle);
}
