#include "render/meshes/vertex.glsl"

uniform float uShadowTexel;  // In metres.

out vec2 vUv;
out float vOpacity;

void main() {
  PlacedVertex v = placeVertex(paramsInUse(), uShadowTexel);
  vUv = v.mesh.uv;
  vOpacity = v.mesh.opacity;
  emit(v.displaced.position);
}
