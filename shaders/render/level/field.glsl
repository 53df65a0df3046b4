// Reads the height field of the levels' faces that see the sky: see scene::LevelSnow and render::LevelMap.
#include "render/level/constants.glsl"

uniform sampler2D uLevelPages;
uniform sampler2D uLevelTops;
uniform sampler2D uLevelShares;
layout(std140) uniform LevelGrid {
  vec4 pages;  // The first and the last in the table.
  float texelsPerMetre;
  float atlasTexel;
} levelGrid;

// Where a world X and Z lies in the atlas.
vec2 levelUv(vec2 point) {
  vec2 texel = point * levelGrid.texelsPerMetre - 0.5;
  vec2 page = floor(texel / float(kLevelPageSide));
  vec2 corner = texelFetch(uLevelPages, ivec2(clamp(page, levelGrid.pages.xy, levelGrid.pages.zw) - levelGrid.pages.xy), 0).xy;
  return (corner + texel - page * float(kLevelPageSide) + 1.5) * levelGrid.atlasTexel;
}

// The world Y of the highest face at the nearest texel. It is kNoLevel or less where there is none.
float nearestLevelTop(vec2 uv) { return texelFetch(uLevelTops, ivec2(uv / levelGrid.atlasTexel), 0).r; }

// The same between texels. Beside a step it belongs to neither face.
float levelTop(vec2 uv) { return textureLod(uLevelTops, uv, 0.0).r; }

// The depth of the snow on that face, as a share of its full depth.
float levelSnowShare(vec2 uv) { return kDeepestShare * textureLod(uLevelShares, uv, 0.0).r; }

// The share of the terrain's snow that a level keeps off.
float levelShelter(vec2 uv) { return textureLod(uLevelShares, uv, 0.0).g; }
