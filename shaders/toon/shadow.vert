#include "toon/vertex.glsl"

out vec2 vUv;

void main() {
  vUv = aUv.xy;
  emit(coveredVertex().position);
}
