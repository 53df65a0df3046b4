// Spray and droplets, on their way up and down again.
#include "params/snow_block.glsl"
#include "render/particle.glsl"

layout(location = 0) in vec4 aStartAndTime;
layout(location = 1) in vec4 aVelocityAndSize;

const float kInstant = 1e-4;  // In seconds.

void main() {
  bool wet = aVelocityAndSize.w < 0.0;
  float gravity = wet ? kGravity : 5.5;  // The air holds powder up.
  float age = light.seconds - aStartAndTime.w;
  float life = min(2.0 * aVelocityAndSize.y / gravity + 0.05, 1.5);
  vec3 velocity = aVelocityAndSize.xyz - vec3(0.0, gravity * age, 0.0);
  vec3 position = aStartAndTime.xyz + 0.5 * (aVelocityAndSize.xyz + velocity) * age;
  vec3 albedo = wet ? vec3(0.8, 0.95, 1.0) : snow.color;
  // A frame between two steps comes before the particles of the later one.
  float opacity = 0.9 * ramp(life, 0.7 * life, age) * step(-kInstant, age);
  emitParticle(Particle(position, velocity * 0.008, abs(aVelocityAndSize.w), albedo, opacity));
}
