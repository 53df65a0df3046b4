#include "render/meshes/vertex.glsl"

uniform float uShadowTexel;  // In metres.

out vec2 vUv;

void main() {
  PlacedVertex v = placeVertex(paramsInUse(), uShadowTexel);
  vUv = v.mesh.uv;
  emit(v.displaced.position);
}
