#include "toon/vertex.glsl"

out vec3 vPosition;
out vec4 vNormalAndWeight;
out vec4 vSnowNormalAndDepth;
out vec4 vAlbedoAndGlow;
out vec4 vUvAndNoiseUv;
out vec2 vAmountAndUpness;

void main() {
  Vertex v = coveredVertex(0.0);
  float amount = coverAmount();
  float weight = v.weight;
  if (!toon.smoothNormals) weight += facingWeight(v.normal, v.from) - facingWeight(v.coverNormal, v.from);
  weight = min(weight, max(v.weight, 1.0));
  // A sheltered vertex has a very low weight, which would drag the cover's edge up to its neighbours.
  if (toon.viewChoice != 2) weight = max(weight, coverThreshold(amount) - 0.25);

  vec3 normal = toon.smoothNormals ? v.coverNormal : v.normal;
  // Towards its edge the cover rounds off, downhill.
  vec3 uphill = v.from - normal * dot(normal, v.from);
  float rounding = 0.7 * square(1.0 - saturate(v.margin / 0.16)) * hasThickness() * step(0.52, v.weight);
  vec3 snowNormal = normal - uphill * rounding;

  vPosition = v.position;
  vNormalAndWeight = vec4(v.normal, weight);
  vSnowNormalAndDepth = vec4(aCoverNormalAndRing.w > 0.5 ? v.lip : snowNormal, v.depth);
  vAlbedoAndGlow = vec4(vertexAlbedo(), aPositionAndGlow.w);
  vUvAndNoiseUv = vec4(aUv.xy, v.noiseUv);
  vAmountAndUpness = vec2(amount, facingWeight(normal, unit(aUpAndWeights.xyz * mat3(aRows))));
  emit(v.position);
}
