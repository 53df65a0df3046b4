// The snow that lies on a body's ice. It is the snowpack's lift, which the bed under the ice does without.
#include "effects/snow/field.glsl"
#include "effects/snow/pack/pack.glsl"
#include "render/ice/map.glsl"
#include "render/level/field.glsl"
#include "render/terrain/thaw.glsl"

// Metres, without prints. It thins out towards open water.
float snowOnIce(vec2 point, IcePoint ice) {
  const float kBareMargin = 0.06;  // Metres from a broken edge.
  float held = ramp(0.5 * kIceBearsSnowAt, kIceBearsSnowAt, ice.thickness) * ramp(kBareMargin, kFarFromBreak, ice.toBreak);
  Pack pack = packAt(point);
  float depth = max(pack.lift, 0.0);
  if (snowMelt.state.x > 0.0) {
    Terrain bed = terrainAt(point);
    bed.cover = 0.0;
    depth = snowLeftAt(point, bed, pack, 0.0).depth / snowMelt.inverseDepth;
  }
  return depth * held * (1.0 - levelShelter(levelUv(point)));
}

// How far a mark of this strength sinks into it. Thin snow is trodden right through.
float sunkOnIce(float depth, float mark) {
  const float kTroddenThrough = 0.04;  // Metres.
  const float kThinGain = 0.9;
  return min(mark * (1.0 + kThinGain * ramp(2.0 * kTroddenThrough, kTroddenThrough, depth)), 1.0) * min(depth, snow.displacement);
}
