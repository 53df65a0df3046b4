// How snow melts, as pure functions. The CPU compiles this file too, so what is drawn is what is measured.

// How far the melt has gone. The lengths are of snow, at a place where the rate is 1.
struct MeltState {
  float melted;       // Of the winter's snow.
  float fresh;        // The snow that has fallen since, as a share of the winter's.
  float freshMelted;  // Of that snow.
};

// The depths of snow that have melted at a weather.thaw from 0 to 1. Half of the open ground is bare at about 0.6, and
// the rest of the way takes the shade and the drifts.
float meltedByThaw(float thaw) {
  float fourth = thaw * thaw * thaw * thaw;
  return 1.45f * thaw + 4.55f * fourth * fourth;
}

// How fast a slope melts, where level ground has 1. `sun` points to the sun at noon. The heights are colder.
float meltRateOn(vec2 slope, vec3 sun, float aboveSnowLine) {
  const float kShareDueToSun = 0.6f;
  const float kMetresToThird = 25.0f;
  float facing = (sun.y - slope.x * sun.x - slope.y * sun.z) / sqrt(1.0f + dot(slope, slope));
  return mix(1.0f, max(facing, 0.0f) / sun.y, kShareDueToSun) * exp(-max(aboveSnowLine, 0.0f) / kMetresToThird);
}

// What is left of snow that lay `winter` deep. It goes on below 0, and then says how long the ground has been bare.
float oldSnowLeft(MeltState state, float winter, float rate) { return winter - state.melted * rate; }

float freshSnowLeft(MeltState state, float winter, float rate) {
  return max(state.fresh * winter - state.freshMelted * rate, 0.0f);
}

float snowDepthLeft(MeltState state, float winter, float rate) {
  return max(oldSnowLeft(state, winter, rate), freshSnowLeft(state, winter, rate));
}

// The map of rates holds in full only well inside its edge. `fromMiddle` is 0 there and 1 on the edge.
float shareOfRateMap(vec2 fromMiddle) {
  return 1.0f - smoothstep(0.88f, 0.99f, max(abs(fromMiddle.x), abs(fromMiddle.y)));
}

// The factor that the map gives. `texel` holds that of shade and treading, and that of the ground's unevenness, which
// repeats for ever. Snow that no storm has deepened, off the drifts, melts at `unweathered` times the rate, so that it
// keeps pace with the rest.
float mappedMeltRate(vec2 texel, float inMap, float onDrifts, float unweathered) {
  return mix(1.0f, texel.x, inMap) * texel.y * mix(unweathered, 1.0f, inMap * onDrifts);
}
