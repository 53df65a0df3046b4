// Lists the pixels of the levels' snow, and after them those of the terrain that lies under a level.
#include "common/find_tiles.glsl"
#include "common/view.glsl"
#include "render/level/field.glsl"
#include "render/level/snow_pixel.glsl"

uniform sampler2D uDepth;
uniform sampler2D uColor;  // See render/blank.comp.

void main() {
  uint snowy = 0u;
  uint terrain = 0u;
  for (int i = 0; i < kTile.x * kTile.y; ++i) {
    float alpha = texelFetch(uColor, pixelOf(i), 0).a;
    snowy |= alpha == kLevelSnowAlpha ? 1u << i : 0u;
    terrain |= alpha < 0.0 && texelFetch(uDepth, pixelOf(i), 0).r > 0.0 ? 1u << i : 0u;
  }
  append(0, snowy);

  uint sheltered = 0u;
  for (uint left = terrain & ~snowy; left != 0u; left &= left - 1u) {
    ivec2 pixel = pixelOf(findLSB(left));
    vec3 position = worldFromDepth((vec2(pixel) + 0.5) / view.size, texelFetch(uDepth, pixel, 0).r);
    if (levelShelter(levelUv(position.xz)) > 0.0) sheltered |= left & -left;
  }
  append(1, sheltered);
}
