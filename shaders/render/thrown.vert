// Grains of snow and clouds of powder, on their way up and down again.
#include "params/snow_block.glsl"
#include "render/particle.glsl"

layout(location = 0) in vec4 aStartAndTime;
layout(location = 1) in vec4 aVelocityAndSize;
layout(location = 2) in vec4 aCloud;

const float kInstant = 1e-4;  // In seconds.

void main() {
  const float kCloudSeconds = 1.5;
  bool cloud = aCloud.x > 0.0;
  float gravity = cloud ? 0.6 : 5.5;  // The air holds powder up.
  float age = light.seconds - aStartAndTime.w;
  float life = cloud ? kCloudSeconds : min(2.0 * aVelocityAndSize.y / gravity + 0.05, 1.5);
  vec3 velocity = aVelocityAndSize.xyz - vec3(0.0, gravity * age, 0.0);
  vec3 position = aStartAndTime.xyz + 0.5 * (aVelocityAndSize.xyz + velocity) * age;
  float radius = aVelocityAndSize.w;
  float opacity = 0.9 * ramp(life, 0.7 * life, age);
  if (cloud) {
    position.xz += 0.15 * light.wind * age;
    radius *= 1.0 + 1.5 * age;
    opacity = 0.13 * ramp(0.0, 0.1, age) * ramp(life, 0.1, age);
  }
  // A frame between two steps comes before the particles of the later one.
  emitParticle(Particle(position, velocity * 0.008, radius, snow.color, opacity * step(-kInstant, age)));
}
