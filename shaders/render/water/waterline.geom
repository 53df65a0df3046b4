// Cuts a triangle at the water's level, and makes a quad round the cut.
#include "effects/water/shore.glsl"
#include "render/water/area.glsl"
#include "render/water/waterlines.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 4) out;

in vec3 vAboveLevel[];
out vec3 gFromCut;  // Metres along and across the cut from its middle, and half its length.

void main() {
  Waterline line = waterlineOf(vAboveLevel[0], vAboveLevel[1], vAboveLevel[2]);
  if (!line.exists) return;
  for (int i = 0; i < 4; ++i) {
    vec2 corner = waterlineCorner(line, i, waterlines.reach);
    gFromCut = vec3(corner, line.halfLength);
    gl_Position = areaClip(waterlinePoint(line, corner));
    EmitVertex();
  }
}
