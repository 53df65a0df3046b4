// Cuts a triangle at the water's level, and makes a quad round the cut.
#include "render/water/area.glsl"
#include "render/water/waterlines.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 4) out;

in vec3 vAboveLevel[];
out vec3 gFromCut;  // Metres along and across the cut from its middle, and half its length.

vec2 crossing(vec3 a, vec3 b) { return mix(a.xz, b.xz, a.y / (a.y - b.y)); }

void main() {
  vec3 a = vAboveLevel[0], b = vAboveLevel[1], c = vAboveLevel[2];
  bool cutsAB = (a.y > 0.0) != (b.y > 0.0);
  bool cutsBC = (b.y > 0.0) != (c.y > 0.0);
  if (!cutsAB && !cutsBC) return;
  vec2 from = cutsAB ? crossing(a, b) : crossing(c, a);
  vec2 to = cutsBC ? crossing(b, c) : crossing(c, a);
  float halfLength = 0.5 * distance(from, to);
  vec2 along = halfLength > 1e-6 ? normalize(to - from) : vec2(1.0, 0.0);
  for (int i = 0; i < 4; ++i) {
    vec2 corner = (vec2(i & 1, i >> 1) * 2.0 - 1.0) * vec2(halfLength + waterlines.reach, waterlines.reach);
    gFromCut = vec3(corner, halfLength);
    gl_Position = areaClip(0.5 * (from + to) + along * corner.x + vec2(-along.y, along.x) * corner.y);
    EmitVertex();
  }
}
