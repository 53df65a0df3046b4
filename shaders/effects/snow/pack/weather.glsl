// How snow falls and drifts. The CPU compiles this file, and it is plain GLSL too.

// The height of the wind's shadow one stride further downwind. It slopes down behind whatever stands in the wind's way,
// as in Werner, "Eolian dunes" (1995).
float windShadow(float shadowUpwind, float obstacle, float slope, float stride) {
  return max(shadowUpwind - slope * stride, obstacle);
}

// The metres that the wind drops at a place, which is negative where it lifts snow. A lee with `room` for more snow gets
// the share `filled` of that, if the wind carries as much. Exposed snow loses `scoured`, if as much is loose.
float windExchange(float room, float filled, float carried, float scoured, float loose) {
  return min(max(room * filled, 0.0f), max(carried, 0.0f)) - min(max(loose, 0.0f), scoured);
}

// The lift after `fallen` metres of snowfall, at a place that sees this share of the sky.
float afterSnowfall(float lift, float fallen, float sky) { return lift + fallen * sky; }
