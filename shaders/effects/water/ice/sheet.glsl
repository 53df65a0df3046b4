// How thick a body's ice is at each place. C++ compiles this file too, so that what is drawn is what bears a load.

const float kIceDensity = 0.917f;  // As a share of water's.
const float kFreeboard = 1.0f - kIceDensity;
// Deep water stays open until ice that had started at once would be this many metres thick.
const float kLatestOnset = 0.015f;
// Snow that falls on thinner ice than this soaks through.
const float kIceBearsSnowAt = 0.03f;

// Shallow water has less heat to lose, so it freezes first. This is the thickness of the sheet when water of this
// depth starts to freeze.
float onsetAtDepth(float depth) {
  const float kHalfwayDepth = 0.5f;
  return kLatestOnset * depth / (depth + kHalfwayDepth);
}

// The share of the sheet's thickness that ice has if it started late. It soon catches up, since thin ice grows fastest.
float shareAfterOnset(float thickness, float onset) {
  if (thickness <= onset) return 0.0f;
  float late = onset * onset / (thickness * thickness);
  return sqrt(1.0f - late * late);
}

// From 1 at the waterline to 0 over deep water, where the sun does not warm the bed.
float nearnessToShore(float depth) {
  const float kWarmedDepth = 0.8f;
  return 1.0f - smoothstep(0.0f, kWarmedDepth, depth);
}

// Metres of ice on water of this depth, or 0 where it is open. water::Sheet explains the first three arguments.
float sheetThickness(float thickness, float peak, float moat, float depth) {
  if (depth <= 0.0f) return 0.0f;
  float grown = thickness * shareAfterOnset(peak, onsetAtDepth(depth));
  return clamp(grown - moat * nearnessToShore(depth), 0.0f, depth / kIceDensity);
}
