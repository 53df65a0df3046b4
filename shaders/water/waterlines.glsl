// What stands in and over the water: see water::Waterlines.
#include "water/interaction.glsl"

uniform sampler2D uWaterlines;
layout(std140) uniform Waterlines { float reach; } waterlines;

struct Surroundings {
  float distance;  // Along the surface to the nearest object that crosses it, up to waterlines.reach.
  float shelter;   // 1 under a roof.
};

Surroundings surroundingsAt(vec2 point) {
  vec2 texel = inArea(point) ? textureLod(uWaterlines, areaUv(point), 0.0).xy : vec2(0.0);
  return Surroundings((1.0 - texel.x) * waterlines.reach, texel.y);
}
