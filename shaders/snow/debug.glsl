// The choices of snow.view.
#include "snow/field.glsl"

vec3 debugColor(vec3 lit, vec2 point, vec2 cell, float depth, vec3 normal, float level) {
  vec3 lines = vec3(cell, cell.x - cell.y);
  vec3 pixels = abs(lines - round(lines)) / max(fwidth(lines), 1e-6);
  ivec2 slot = ivec2(atlasUv(point, round(level)) / field.atlasTexel / kPageStride);
  switch (snow.viewChoice) {
    case 1: return depth < 0.0 ? vec3(-2.0 * depth, -0.5 * depth, 0.0) : vec3(depth * depth);
    case 2: return pow(normal.xzy * 0.5 + 0.5, vec3(2.2));
    case 3: return lit * (0.15 + 0.85 * smoothstep(0.2, 0.9, min(pixels.x, min(pixels.y, pixels.z))));
    default: return slot == ivec2(0) ? lit : lit * (0.15 + 0.7 * hash3(ivec3(slot, 0)));
  }
}
