// Each vertex is a whole patch of the ground, which the tessellator turns into triangles.
#include "render/terrain/patch.glsl"

layout(location = 0) in vec3 aCornerAndSize;
layout(location = 1) in vec2 aRoughnessAndMarked;
layout(location = 2) in vec4 aSideLengths;
layout(location = 3) in vec4 aSideRoughness;
layout(location = 4) in vec4 aSideMarked;

out GroundPatch vPatch;

void main() {
  vPatch = GroundPatch(aCornerAndSize.xy, aCornerAndSize.z, aRoughnessAndMarked.x, aRoughnessAndMarked.y, aSideLengths,
                       aSideRoughness, aSideMarked);
}
