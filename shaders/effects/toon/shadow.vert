#include "effects/toon/vertex.glsl"

uniform float uTexel;

out vec2 vUv;

void main() {
  vUv = aUv.xy;
  emit(coveredVertex(uTexel).position);
}
