// A list of tiles of pixels: see stage::Tiles.
const ivec2 kTile = ivec2(8, 4);
const uint kTilesPerGroup = 8u;
const uint kGroupsPerRow = 16u;

// It starts as an indirect dispatch. Each entry is a first pixel, 16 bits each way, and a bit for each pixel to shade.
#define TILE_LIST { uvec3 groups; uint count; uvec2 entries[]; }

#define APPEND_TILE(list, first, mask) if (mask != 0u) { \
    uint index = atomicAdd(list.count, 1u); \
    list.entries[index] = uvec2(first.x | first.y << 16, mask); \
    if (index % (kTilesPerGroup * kGroupsPerRow) == 0u) atomicAdd(list.groups.y, 1u); \
    if (index == 0u) list.groups.x = kGroupsPerRow; \
  }
