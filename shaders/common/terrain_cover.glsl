// Where snow lies on the terrain. The CPU compiles this file too: see world/terrain/cover.hpp.

// Snow thins out between these slopes, about 35 and 50 degrees.
const float kSheddingSlope = 0.7f;
const float kBareSlope = 1.2f;

// The share of its depth that snow keeps on a slope.
float snowHeldOn(float steepness) { return 1.0f - smoothstep(kSheddingSlope, kBareSlope, steepness); }

// Terrain::shore beside water of a given level, before it is limited to 1.
float shoreAtLevel(float height, float level) {
  const float kBareRise = 0.06f;  // The ground is bare to this many metres above the water,
  const float kSnowyRise = 0.2f;  // and the snow reaches its full depth this much higher.
  const float kDeepWater = -2.0f;
  return max((height - level - kBareRise) / kSnowyRise, kDeepWater);
}
