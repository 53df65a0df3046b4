// The water body being drawn: see render::BodyBlock.
#include "common/terrain.glsl"

layout(std140) uniform WaterBody {
  vec2 centre;
  vec2 extent;
  float level;
  float lift;  // The surface stays within this of the level.
  float open;  // 1 if it reaches the horizon.
  float grounded;
} body;

// The ground under a point; far down where the scene has none.
Terrain bedAt(vec2 point) {
  Terrain bed = terrainAt(point);
  bed.height = body.grounded > 0.0 ? bed.height : body.level - 100.0;
  return bed;
}
