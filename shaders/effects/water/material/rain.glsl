// The rings of rain, of random place, size and strength. They only bend the normal, so they need no simulation.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "effects/water/material/wind.glsl"

// The slope of one layer of square cells. Each cell takes a drop now and then, whose rings die before they reach its edge.
vec2 rainLayer(Wind wind, vec2 point, float cellMetres, int layer) {
  const float kDropsPerSecond = 0.7;  // In a cell of 1 m.
  const float kTrainWidth = 0.45;     // The rings fill this share of the room that they have.
  const float kRingsInTrain = 2.0;
  const float kWeakest = 0.4;
  vec2 place = point / cellMetres + 0.37 * float(layer);
  ivec2 cell = ivec2(floor(place));
  float time = wind.seconds * kDropsPerSecond / sqrt(cellMetres) + hash3(ivec3(cell, layer)).x;
  vec3 drop = hash3(ivec3(cell, int(floor(time)) * 4 + layer + 64));
  float age = fract(time);

  vec2 centre = 0.3 + 0.4 * drop.xy;
  vec2 room = min(centre, 1.0 - centre);
  vec2 offset = (fract(place) - centre) / min(room.x, room.y);
  float radius = length(offset) + 1e-4;
  float behindFront = (sqrt(age) - radius) / kTrainWidth;
  float envelope = max(4.0 * behindFront * (1.0 - behindFront), 0.0) * (1.0 - age) * (1.0 - 0.5 * age);
  float strength = square(drop.z) < wind.rain ? mix(1.0, kWeakest, square(drop.z) / wind.rain) : 0.0;
  return offset / radius * sin(behindFront * 2.0 * kPi * kRingsInTrain) * envelope * strength;
}

// Three layers of different sizes, turned against each other so that no grid shows.
vec2 rainSlope(Wind wind, vec2 point) {
  const float kSteepness = 1.1;
  mat2 turn = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8));
  vec2 sum = rainLayer(wind, point, 0.85, 0) + rainLayer(wind, turn * point, 0.62, 1) * turn + turn * rainLayer(wind, point * turn, 0.47, 2);
  return sum * kSteepness * wind.dropStrength;
}
