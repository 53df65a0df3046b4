// Lights each vertex, which is enough for effects/toon/far.frag, and passes on what effects/toon/surface.frag needs to do better.
#include "effects/toon/palette.glsl"
#include "effects/toon/vertex.glsl"

uniform float uPerPixelReach;  // See toon::Draw.

out vec4 vMarginPresenceFacingDetail;  // See effects/toon/mask.glsl.
out vec3 vShade;
out vec3 vHalfLit;
out vec3 vFull;
out vec3 vSnow;

out vec4 vPositionAndClear;
out vec4 vNormalAndWeight;
out vec4 vSnowNormalAndLumps;
out vec4 vAlbedoAndGlow;
out vec4 vUvAndNoiseUv;
out vec4 vWanderNoiseUpnessPacked;
out vec4 vHazeAndHighlight;
out float vAboveGround;

vec3 snowNormalOf(Vertex v, vec3 normal) {
  if (aCoverNormalAndRing.w > 0.5) return v.lip;
  // Towards its edge the cover rounds off, downhill.
  vec3 uphill = v.from - normal * dot(normal, v.from);
  float rounding = 0.7 * square(1.0 - saturate(v.margin / 0.16)) * hasThickness() * step(0.52, v.weight);
  return unit(normal - uphill * rounding);
}

// By night, what outshines white does so the more.
float glowOf() { return aPositionAndGlow.w + 0.8 * light.night * max(aPositionAndGlow.w - 1.0, 0.0); }

void lightVertex(Vertex v, vec3 snowNormal, vec3 albedo, vec3 haze, float clear) {
  float sun = sunAt(v.position, v.coverNormal);
  vec3 lamps = lampLight(v.position, v.normal);
  Palette palette = paletteFor(v.normal);
  vec2 bands = bandsAt(dot(snowNormal, light.sunDirection), 0.2, toon.snowShadowThreshold, toon.snowShadowSmoothness);
  vec3 snowLight = mix(pick(palette, bands * sun), softLight(snowNormal, sun), toon.snowSoftness);
  vSnow = toon.snowColor * (snowLight + lamps) * clear + haze;

  float glow = glowOf();
  vec3 tint = albedo * (clear * litShare(glow));
  vec3 rest = tint * lamps + albedo * (glow * clear) + haze;
  vShade = tint * mix(keepHue(palette.shade, albedo), snowLight, aColor.a) + rest;
  vHalfLit = mix(vShade, tint * keepHue(palette.halfLit, albedo) + rest, sun * (1.0 - aColor.a));
  vFull = mix(vShade, tint * keepHue(palette.full, albedo) + rest, sun * (1.0 - aColor.a));
}

void main() {
  Vertex v = coveredVertex(0.0);
  float amount = coverAmount();
  float margin = v.margin;
  if (!toon.smoothNormals) {
    float turned = facingWeight(v.normal, v.from) - facingWeight(v.coverNormal, v.from);
    margin += min(turned, max(1.0 - v.weight, 0.0));
  }
  // A sheltered vertex has a very low weight, which would drag the cover's edge up to its neighbours.
  margin = max(margin, v.noise * wander(amount) - 0.25);
  // Widening the edge must not bring cover back at amount 0. Only painted cover has a weight above 1.
  float least = toon.thresholdChoice == 1 ? saturate(8.0 - 8.0 * weather.thaw) : 0.0;
  float presence = 50.0 * (max(amount, least) + max(v.weight - 1.001, 0.0));

  vec3 fromEye = v.position - view.eye;
  vec3 haze = applyHaze(vec3(0.0), fromEye);
  float clear = applyHaze(vec3(1.0), fromEye).g - haze.g;
  float detail = saturate(3.0 - 3.0 * length(fromEye) / (uPerPixelReach * v.scale));
  vec3 normal = toon.smoothNormals ? v.coverNormal : v.normal;
  vec3 snowNormal = snowNormalOf(v, normal);
  vec3 albedo = vertexAlbedo();
  lightVertex(v, snowNormal, albedo, haze, clear);

  float lumps = 1.4 * toon.snowUnevenness * min(v.depth / toon.snowLumpSize + 0.1 * aColor.a, 0.16);
  float upness = facingWeight(normal, unit(aUpAndWeights.xyz * mat3(aRows)));
  vMarginPresenceFacingDetail = vec4(margin, presence, dot(v.normal, light.sunDirection), detail);
  vPositionAndClear = vec4(v.position, clear);
  vNormalAndWeight = vec4(v.normal, v.weight);
  vSnowNormalAndLumps = vec4(snowNormal, lumps);
  vAlbedoAndGlow = vec4(albedo, glowOf());
  vUvAndNoiseUv = vec4(aUv.xy, v.noiseUv);
  vWanderNoiseUpnessPacked = vec4(wander(amount), v.noise, upness, aColor.a);
  vHazeAndHighlight = vec4(haze, cos(radians(toon.highlightSize)));
  vAboveGround = v.position.y - aAmountJointsGround.z;
  emit(v.position);
}
