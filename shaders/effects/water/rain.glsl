#include "common/noise_texture.glsl"
#include "effects/water/wind.glsl"

// Each cell takes a drop now and then, at a new place, and the rings die before they reach the cell's edge.
vec2 rainLayer(vec2 point, float cellMetres, int layer) {
  vec2 place = point / cellMetres + 0.37 * float(layer);
  ivec2 cell = ivec2(floor(place));
  float time = wind.seconds * 0.7 / sqrt(cellMetres) + hash3(ivec3(cell, layer)).x;
  vec3 drop = hash3(ivec3(cell, int(floor(time)) * 4 + layer + 64));
  float age = fract(time);
  vec2 centre = 0.3 + 0.4 * drop.xy;
  vec2 room = min(centre, 1.0 - centre);
  vec2 offset = (fract(place) - centre) / min(room.x, room.y);
  float radius = length(offset) + 1e-4;
  float behind = (sqrt(age) - radius) / 0.45;
  float envelope = max(4.0 * behind * (1.0 - behind), 0.0) * (1.0 - age) * (1.0 - 0.5 * age);
  float strength = square(drop.z) < wind.rain ? 1.0 - 0.6 * square(drop.z) / wind.rain : 0.0;
  return offset / radius * sin(behind * 12.566) * envelope * strength;
}

// The slope of rain's rings.
vec2 rainSlope(vec2 point) {
  const mat2 kTurn = mat2(0.8, 0.6, -0.6, 0.8);
  vec2 sum = rainLayer(point, 0.85, 0) + rainLayer(kTurn * point, 0.62, 1) * kTurn + kTurn * rainLayer(point * kTurn, 0.47, 2);
  return sum * 1.1 * wind.dropStrength;
}
