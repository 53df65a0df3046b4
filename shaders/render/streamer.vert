// Blowing snow: long, faint wisps that snake along the ground with the wind. Each runs through a square that tiles the
// world, and only the copy near the camera is drawn.
#include "render/particle.glsl"
#include "render/terrain/snowpack.glsl"

uniform float uTransport;  // As in snow::Storm.

void main() {
  const float kSpeedOfWind = 0.55;  // The wind is slower at the ground.
  const float kGustsPerMetre = 0.07;
  vec3 home = hash3(ivec3(gl_InstanceID, 5, 6));
  vec3 random = hash3(ivec3(gl_InstanceID, 7, 8));
  float side = gl_InstanceID % 2 == 0 ? 16.0 : 48.0;
  vec2 along = normalize(light.wind);
  vec2 across = vec2(along.y, -along.x);
  vec2 centre = view.eye.xz + view.forward.xz * 0.42 * side;
  vec2 local = fract(home.xy + (light.wind * kSpeedOfWind * (0.8 + 0.4 * random.x) * light.seconds - centre) / side) - 0.5;
  vec2 point = centre + local * side;
  // The wisps gather in lanes, which wind slowly from side to side.
  vec2 inWind = vec2(dot(point, along), dot(point, across));
  vec4 lane = noiseAt(inWind * vec2(0.12, 0.55) + vec2(-0.25 * light.seconds, 0.0));
  vec2 bend = noiseAt(inWind * vec2(0.4, 0.15) + 0.3 * light.seconds).xy;
  point += across * 0.4 * bend.x;
  float gust = ramp(-0.5, 0.3, noiseAt((point - light.wind * kSpeedOfWind * light.seconds) * kGustsPerMetre).w);

  Terrain ground = withPack(terrainAt(point), packAt(point));
  float radius = side * (0.002 + 0.003 * random.y);
  vec3 position = vec3(point.x, ground.height + radius + 0.25 * random.z * random.z * random.z, point.y);
  vec2 way = along + across * 0.16 * bend.y;
  float opacity = ramp(0.5, 0.35, max(abs(local.x), abs(local.y))) * ramp(0.0, 0.45, lane.x) * gust * ground.cover;
  float halfLength = 22.0 * radius;
  opacity *= ramp(1.5 * halfLength, 3.0 * halfLength, dot(position - view.eye, view.forward));
  emitParticle(Particle(position, vec3(way.x, dot(way, ground.slope), way.y) * halfLength, radius, snow.color, 0.2 * opacity * min(uTransport, 1.0)));
}
