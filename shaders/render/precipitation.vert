// Snowflakes, followed by raindrops. Each falls through a box that tiles the world, and only the copy near the camera
// is drawn.
#include "common/noise_texture.glsl"
#include "render/meshes/roofs.glsl"
#include "render/particle.glsl"

uniform int uFlakes;

void main() {
  bool flake = gl_InstanceID < uFlakes;
  vec3 home = hash3(ivec3(gl_InstanceID, 1, 2));
  vec3 random = hash3(ivec3(gl_InstanceID, 3, 4));
  float side = gl_InstanceID % 3 == 0 ? 9.0 : 24.0;
  vec3 velocity = vec3(light.wind.x, flake ? -1.1 : -7.0, light.wind.y) * (0.75 + 0.5 * random.x);
  vec3 centre = view.eye + view.forward * 0.42 * side;
  vec3 local = fract(home + (velocity * light.seconds - centre) / side) - 0.5;
  vec3 position = centre + local * side;
  if (flake) position.xz += 0.12 * sin(light.seconds * (1.0 + 1.5 * random.yz) + 40.0 * random.zy);
  float opacity = ramp(0.5, 0.42, max(abs(local.x), max(abs(local.y), abs(local.z))));
  if (underRoof(position)) opacity = 0.0;
  emitParticle(position, velocity * (flake ? 0.006 : 0.035), flake ? 0.005 + 0.009 * random.y : 0.002, vec3(1.0), opacity * (flake ? 0.9 : 0.45));
}
