// The untouched ground: see scene::Terrain.
uniform sampler2D uTerrain;
layout(std140) uniform TerrainGrid {
  float inverseCore;
  float uvScale;
} terrainGrid;

struct Terrain {
  float height;
  vec2 slope;
  float cover;  // The snow's depth as a share of its full depth.
  float shore;  // Like cover, but not clamped: -0.3 at the waterline, and -2 at 34 cm under water.
};

Terrain terrainAt(vec2 point) {
  vec4 texel = textureLod(uTerrain, 0.5 + asinh(point * terrainGrid.inverseCore) * terrainGrid.uvScale, 0.0);
  return Terrain(texel.x, texel.yz, max(texel.w, 0.0), texel.w);
}
