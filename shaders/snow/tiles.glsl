// The tiles of 8 by 4 pixels in which any ground shows. Shading runs for these alone, because a software renderer would
// otherwise shade what is hidden too.
const ivec2 kTile = ivec2(8, 4);
const uint kTilesPerGroup = 4u;
const uint kGroupsPerRow = 64u;

layout(std430) buffer Tiles {
  uvec3 groups;  // For the indirect dispatch.
  uint count;
  uvec2 list[];  // Its first pixel, 16 bits each way; and a bit for each pixel that is ground.
} tiles;
