// How fine the ground's mesh should be. The CPU, which chooses the patches, compiles this file too.

// A grid's error is its roughness times its spacing to this power.
const float kErrorExponent = 1.6f;
// The mesh may stray from the terrain by this share of the edge that marks would get.
const float kErrorShare = 0.1f;
// The terrain has no detail finer than this, in metres.
const float kFinestTerrainSpacing = 0.2f;
// Marks flatten out as the edges grow from the first to the second of these multiples of the snow's depth. From then on
// they show in the shading alone.
const float kFlatteningEdge = 1.4f;
const float kFlatEdge = 2.4f;

// `edge` is how long a triangle's edge may be in marked ground at this distance. `finestMarks` is the spacing that
// shows all that the snow's field holds. All are in metres.
float wantedSpacing(float edge, float roughness, bool marked, float finestMarks) {
  float forTerrain = max(pow(kErrorShare * edge / max(roughness, 1e-12f), 1.0f / kErrorExponent), kFinestTerrainSpacing);
  return marked ? min(forTerrain, max(edge, finestMarks)) : forTerrain;
}
