// Places and lights one speck of render::Spray.
#include "common/light.glsl"
#include "common/quad.glsl"
#include "common/shadow.glsl"
#include "common/view.glsl"
#include "params/water_block.glsl"
#include "effects/water/material/sheet.glsl"
#include "render/airborne.glsl"
#include "render/splash/constants.glsl"

layout(location = 0) in vec4 aPlaceAndStart;
layout(location = 1) in vec4 aVelocityAndRadius;
layout(location = 2) in vec4 aKindLifeSeedAndStrength;

out vec2 vCorner;
out float vAboveWater;  // In radii.
flat out int vKind;
flat out vec4 vShareSeedRadiusAndOpacity;  // The share is that of its life.
flat out vec3 vLit;
flat out vec3 vShaded;

// The seconds' worth of its first speed that something has gone, if it slows with a time constant.
float coasted(float age, float constant) { return constant * (1.0 - exp(-age / constant)); }

void main() {
  const float kShutterSeconds = 0.006;
  const float kAboveRipples = 0.06;
  int kind = int(aKindLifeSeedAndStrength.x);
  float life = max(aKindLifeSeedAndStrength.y, 1e-3);
  float age = clamp(light.seconds - aPlaceAndStart.w, 0.0, life);
  float share = age / life;
  float opacity = share > 0.0 && share < 1.0 ? aKindLifeSeedAndStrength.w : 0.0;
  vec3 position = aPlaceAndStart.xyz;
  vec3 velocity = aVelocityAndRadius.xyz;
  float radius = aVelocityAndRadius.w;

  if (kind == kDrop || kind == kSpume) {
    position += (velocity - vec3(0.0, 0.5 * kGravity * age, 0.0)) * age;
    velocity.y -= kGravity * age;
    if (kind == kSpume) radius *= 0.6 + share;
  } else if (kind == kFroth) {
    position += velocity * vec3(1.0, 1.0 - share, 1.0) * age;
    radius *= 0.55 + sqrt(share);
  } else if (kind == kMist) {
    position += velocity * coasted(age, 2.5) + vec3(light.wind.x, 0.0, light.wind.y) * (0.12 * age * share);
    radius *= 0.7 + 1.3 * share;
    position.y += 0.3 * radius;
  } else if (kind == kRing) {
    position += velocity * age;
    radius *= 0.08 + 0.92 * pow(share, 0.7);
  } else {
    position += velocity * coasted(age, 2.5) + vec3(light.wind.x, 0.0, light.wind.y) * (0.015 * age);
    radius *= 0.7 + 0.65 * sqrt(share);
  }

  vCorner = quadCorner() * 2.0 - 1.0;
  vec3 corner = position + radius * (kind >= kRing ? vec3(vCorner.x, 0.0, vCorner.y) : normalize(view.across) * vCorner.x + normalize(view.up) * vCorner.y);
  vAboveWater = kind == kSpume ? 1.0 : (corner.y - aPlaceAndStart.y) / radius;
  gl_Position = view.clipFromWorld * vec4(corner, 1.0);
  // A puff has the depth of its near side, so that the ground behind does not cut it.
  if (kind < kRing) gl_Position.z *= 1.0 + 0.6 * radius / max(gl_Position.w, 2.0 * radius);
  // What lies on the water has the depth that it would have a little higher, so that ripples do not hide it.
  if (kind >= kRing) gl_Position.z /= 1.0 - kAboveRipples / max(view.eye.y - position.y, 4.0 * kAboveRipples);
  if (kind == kMist) opacity *= ramp(radius, 3.0 * radius, distance(position, view.eye));
  if (kind == kDrop) {
    ParticleCorner drop =
        particleCorner(Particle(position, velocity * kShutterSeconds, radius, vec3(1.0), opacity), vCorner, view.clipFromWorld, view.size, view.focalPixels);
    gl_Position = drop.clip;
    opacity = drop.opacity;
  }
  if (opacity <= 0.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);

  float sun = sunShadow(position + vec3(0.0, min(radius, 0.2), 0.0), vec3(0.0));
  vec3 lit = lightOnWhiteWater(light, position, kind >= kRing ? vec3(0.0, 1.0, 0.0) : normalize(light.sunDirection + vec3(0.0, 1.01, 0.0)), sun);
  Haze haze = hazeAlong(light, position - view.eye);
  vLit = water.foamColor * lit * haze.transmittance + haze.inscatter;
  vShaded = mix(water.deepColor, water.shallowColor, kind == kRing ? 0.0 : 0.35) * lit * 0.9 * haze.transmittance + haze.inscatter;
  vKind = kind;
  vShareSeedRadiusAndOpacity = vec4(share, aKindLifeSeedAndStrength.z, radius, opacity);
}
