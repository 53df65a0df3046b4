// What the melt has left at a point, as pure functions. The mesh and the shading both follow this.
#include "common/math.glsl"
#include "effects/snow/melt/law.glsl"

// Lengths are in full depths of snow.
struct SnowLeft {
  float depth;
  float drop;     // How far the surface has sunk.
  float old;      // The depth without the fresh snow. It is negative on bare ground.
  vec2 gradient;  // Of that, per metre.
  float fresh;
  float thaw;     // How far the melt has gone, from 0 to 1.
};

// The snow lay `winter.x` deep, and `moved` has been piled on it or dug out. That and `rate` each have a gradient in yz.
SnowLeft snowLeft(MeltState state, float thaw, vec3 winter, float moved, vec3 rate) {
  const float kThinnestPile = 0.15;
  float old = oldSnowLeft(state, winter.x, rate.x);
  float fresh = freshSnowLeft(state, winter.x, rate.x);
  float depth = max(max(old, fresh) + moved, 0.0);
  float underPile = min(old, 0.0) * ramp(0.0, kThinnestPile, moved);
  return SnowLeft(depth, max(winter.x + moved, 0.0) - depth, old - underPile + moved, winter.yz - state.melted * rate.yz,
                  max(fresh + min(moved, 0.0), 0.0), thaw);
}

// The share of the ground's unevenness that a pixel of this many metres can show.
float unevennessShown(float pixel) { return ramp(5.0, 1.0, pixel); }

// The share of their slopes that marks keep, as their walls slump.
float unslumpedShare(float thaw) {
  const float kSlumpAtFullThaw = 0.55;
  return 1.0 - kSlumpAtFullThaw * thaw;
}
