// The choices of snow.view, but for the wireframe, which is a pass of its own.
#include "effects/snow/field.glsl"
#include "effects/snow/material/surface.glsl"

vec3 debugColor(vec3 lit, SnowPoint at, vec3 normal) {
  float depth = at.mark.depth;
  ivec2 slot = ivec2(atlasUv(at.point, round(levelFor(at.pixel))) / field.atlasTexel / kPageStride);
  switch (snow.viewChoice) {
    case kSnowViewHeight: return depth < 0.0 ? vec3(-2.0 * depth, -0.5 * depth, 0.0) : vec3(depth * depth);
    case kSnowViewNormals: return pow(normal.xzy * 0.5 + 0.5, vec3(2.2));
    case kSnowViewPages: return slot == ivec2(0) ? lit : lit * (0.15 + 0.7 * hash3(ivec3(slot, 0)));
    default: return lit;
  }
}
