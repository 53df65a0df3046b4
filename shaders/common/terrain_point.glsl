// The untouched ground at one point.
struct Terrain {
  float height;
  vec2 slope;
  float cover;   // The snow's depth as a share of its full depth.
  float shore;   // The cover that water leaves, but not clamped: -0.3 at the waterline, and -2 at 34 cm under water.
  float rugged;  // 1 where the grid is too coarse for the land's detail, and the shading adds gullies.
};
