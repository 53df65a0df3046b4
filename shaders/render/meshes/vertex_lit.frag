// An object so far away that the light at its vertices will do.
#include "effects/toon/material/surface_vertex.glsl"
#include "params/toon_block.glsl"
#include "render/meshes/stillness.glsl"

in CoverEdge vEdge;
in VertexLight vLight;

out vec4 oColor;

void main() {
  float mask = coverMask(toon, vEdge, fwidth(vEdge.margin)) * float(gl_FrontFacing);
  oColor = vec4(vertexLitColor(toon, vLight, mask, fwidth(vLight.facing)), stillness());
}
