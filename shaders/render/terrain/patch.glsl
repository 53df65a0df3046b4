// A square of the ground, as render::GroundPatch describes it. Its sides are in the order -X, -Z, +X, +Z.
struct GroundPatch {
  vec2 corner;
  float size;
  float roughness;
  float marked;
  vec4 sideLengths;
  vec4 sideRoughness;
  vec4 sideMarked;
};
