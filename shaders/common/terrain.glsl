// The untouched ground: see scene::Terrain and render::HeightMap.
#include "common/terrain_cover.glsl"
#include "common/terrain_point.glsl"

uniform sampler2D uTerrain;
// For each page: the texel of its first node, its cells along X and Z packed in one number, and its water's level.
uniform sampler2D uTerrainPages;
layout(std140) uniform TerrainGrid {
  vec4 nodeAtZero;  // A texel stands for this node, plus its value times the next.
  vec4 nodeAtUnit;
  vec2 halfSize;  // Of the grid's even part: see scene::GridLayout.
  vec2 pagesPerMetre;
  vec2 pagesPerDoubling;
  vec2 middlePage;
  vec2 inverseAtlasSize;
  float inverseDoubling;
  float snowOnTop;  // How far full snow lies above the nodes.
  vec2 detailFade;  // Marks and the snow's relief fade out between these distances from the eye.
} terrainGrid;

Terrain terrainAt(vec2 point) {
  const float kCellsBase = 1024.0;
  vec2 inside = clamp(point, -terrainGrid.halfSize, terrainGrid.halfSize);
  vec2 beyond = sign(point) * log2(1.0 + abs(point - inside) * terrainGrid.inverseDoubling);
  vec2 fromMiddle = inside * terrainGrid.pagesPerMetre + beyond * terrainGrid.pagesPerDoubling;
  vec2 place = terrainGrid.middlePage + clamp(fromMiddle, -terrainGrid.middlePage, terrainGrid.middlePage);
  vec4 page = texelFetch(uTerrainPages, ivec2(place), 0);
  float cellsZ = floor(page.z * (1.0 / kCellsBase));
  vec2 texel = page.xy + fract(place) * vec2(page.z - kCellsBase * cellsZ, cellsZ);
  vec4 node = terrainGrid.nodeAtZero + terrainGrid.nodeAtUnit * textureLod(uTerrain, texel * terrainGrid.inverseAtlasSize, 0.0);

  float surface = min(node.w, shoreAtLevel(node.x, page.w));
  float cover = clamp(surface, 0.0, 1.0) * snowHeldOn(length(node.yz));
  return Terrain(node.x + terrainGrid.snowOnTop * cover, node.yz, cover, min(surface, 1.0), max(surface - 1.0, 0.0));
}
