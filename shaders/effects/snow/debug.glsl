// The choices of snow.view.
#include "effects/snow/field.glsl"

vec3 debugColor(vec3 lit, vec2 point, float depth, vec3 normal, float level) {
  ivec2 slot = ivec2(atlasUv(point, round(level)) / field.atlasTexel / kPageStride);
  switch (snow.viewChoice) {
    case 1: return depth < 0.0 ? vec3(-2.0 * depth, -0.5 * depth, 0.0) : vec3(depth * depth);
    case 2: return pow(normal.xzy * 0.5 + 0.5, vec3(2.2));
    case 4: return slot == ivec2(0) ? lit : lit * (0.15 + 0.7 * hash3(ivec3(slot, 0)));
    default: return lit;
  }
}
