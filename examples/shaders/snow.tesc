// Refines the patches that have marks, by their distance. Two patches work out the level of their common edge from the
// same two corners, so there are no cracks.
#include "effects/snow/field.glsl"
#include "examples/scene.glsl"

layout(vertices = 1) out;

uniform float uPatchSide;
in vec2 vCorner[];
patch out vec2 tCorner;

// The pages of the field's level 1 are wider than a patch, so a patch's corners fall in all the pages under it.
bool nearMarks(vec2 point) { return !isBlank(atlasUv(point, 1.0)); }

// Into how many pieces the edge between two corners is cut.
float edgeLevel(vec2 from, vec2 to) {
  const float kPieceRadians = 0.006;
  from = vCorner[0] + from * uPatchSide;
  to = vCorner[0] + to * uPatchSide;
  vec2 middle = 0.5 * (from + to);
  return nearMarks(from) || nearMarks(to) ? uPatchSide / (kPieceRadians * distance(camera.eye, vec3(middle.x, 0.0, middle.y))) : 1.0;
}

void main() {
  tCorner = vCorner[0];
  vec4 edges = vec4(edgeLevel(vec2(0.0, 0.0), vec2(0.0, 1.0)), edgeLevel(vec2(0.0, 0.0), vec2(1.0, 0.0)),
                    edgeLevel(vec2(1.0, 0.0), vec2(1.0, 1.0)), edgeLevel(vec2(0.0, 1.0), vec2(1.0, 1.0)));
  for (int i = 0; i < 4; ++i) gl_TessLevelOuter[i] = edges[i];
  gl_TessLevelInner[0] = gl_TessLevelInner[1] = max(edges[0], edges[2]);
}
