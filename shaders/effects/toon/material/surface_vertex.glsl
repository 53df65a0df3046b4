// Step 4 of the toon material: what a vertex hands to the pixels between it and its neighbours.
#include "effects/toon/material/bands.glsl"
#include "effects/toon/material/displacement.glsl"

// A point of an object's surface, in the world. Every member can be interpolated across a triangle.
struct ToonSurface {
  vec3 position;
  float weight;
  vec3 normal;
  float glow;
  vec3 snowNormal;
  float lumpiness;  // How much the noise tilts `snowNormal`.
  vec3 albedo;
  float packedSnow;  // 1 on a part that is made of snow, such as a snowman, and is lit as the cover is.
  vec2 uv;
  vec2 noiseUv;
  float vertexNoise;  // The noise that is already in the margin.
  float wander;       // How far noise moves the margin.
  float upWeight;     // The weight of the layers: 1 facing up and 0 facing down.
  float heightAboveGround;
  float highlightCosine;  // Of the highlight's angular radius.
};

// A surface that has been lit at its vertices, which is enough once its triangles are small on screen.
struct VertexLight {
  vec3 shade;    // Its colour in each band,
  float facing;  // and its N·L, which chooses among them.
  vec3 halfLit;
  vec3 full;
  vec3 snow;  // The colour of its cover.
};

CoverEdge coverEdgeAt(ToonParams toon, CoveredObject object, DisplacedVertex v) {
  float amount = object.amount * shareLeftByThaw(object.thaw);
  float margin = v.margin;
  // The weights come from smoothed normals. This puts the facets back.
  float faceted = facingWeight(v.normal, object.coverFrom) - facingWeight(v.coverNormal, object.coverFrom);
  if (!toon.smoothNormals) margin += min(faceted, max(1.0 - v.weight, 0.0));
  // A sheltered vertex has a very low weight, which would drag the cover's edge up to its neighbours.
  const float kLowestMargin = -0.25;
  margin = max(margin, v.noise * edgeWander(toon.snowUnevenness, amount) + kLowestMargin);
  // Widening the edge must not bring cover back at amount 0, unless it was painted, which alone gives a weight above 1.
  float painted = max(v.weight - 1.001, 0.0);
  float fallen = toon.thresholdChoice == kToonThresholdTutorial ? shareLeftByThaw(object.thaw) : amount;
  return CoverEdge(margin, kPresenceRate * (fallen + painted));
}

// `up` is the way that was up when the cover settled.
ToonSurface surfaceAt(ToonParams toon, Lighting lighting, CoveredObject object, CoverVertex mesh, DisplacedVertex v, vec3 up,
                      float groundHeight) {
  vec3 smoothed = toon.smoothNormals ? v.coverNormal : v.normal;
  ToonSurface surface;
  surface.position = v.position;
  surface.weight = v.weight;
  surface.normal = v.normal;
  // By night, what outshines white does so the more.
  const float kNightBoost = 0.8;
  surface.glow = mesh.glow + kNightBoost * lighting.night * max(mesh.glow - 1.0, 0.0);

  // Towards its edge the cover rounds off, downhill, unless it lies on a wall.
  const float kRounding = 0.7;
  const float kRoundingMargin = 0.16;
  const float kWallWeight = 0.52;
  vec3 uphill = object.coverFrom - smoothed * dot(smoothed, object.coverFrom);
  float rounding = kRounding * square(1.0 - saturate(v.margin / kRoundingMargin)) * solidity(toon.snowThickness) * step(kWallWeight, v.weight);
  surface.snowNormal = mesh.lipRing > 0.5 ? v.lipNormal : unit(smoothed - uphill * rounding);
  const float kLumpTilt = 1.4;
  const float kPackedLumpSlope = 0.1;
  const float kSteepestLump = 0.16;
  surface.lumpiness = kLumpTilt * toon.snowUnevenness * min(v.depth / toon.snowLumpSize + kPackedLumpSlope * mesh.packedSnow, kSteepestLump);

  surface.albedo = mesh.albedo;
  surface.packedSnow = mesh.packedSnow;
  surface.uv = mesh.uv;
  surface.noiseUv = v.noiseUv;
  surface.vertexNoise = v.noise;
  surface.wander = edgeWander(toon.snowUnevenness, object.amount * shareLeftByThaw(object.thaw));
  surface.upWeight = facingWeight(smoothed, up);
  surface.heightAboveGround = v.position.y - groundHeight;
  surface.highlightCosine = cos(radians(toon.highlightSize));
  return surface;
}

// The cheap way to light a surface: it has no ramp, texture, layer, rim or highlight.
VertexLight lightAtVertex(ToonParams toon, Lighting lighting, ToonSurface surface, float sun) {
  const float kFacingChange = 0.2;  // Across a typical triangle.
  vec3 lamps = lampLight(lighting, surface.position, surface.normal);
  Bands bands = bandsFor(toon, flatAmbient(lighting, surface.normal, toon.ambientFlatness), lighting.sunColor);
  ShadowEdge snowEdge = ShadowEdge(toon.snowShadowThreshold, toon.snowShadowSmoothness, kFacingChange);
  vec3 snowLight = bandedLight(bands, dot(surface.snowNormal, lighting.sunDirection), snowEdge, toon.bandSpacing, sun);
  snowLight = mix(snowLight, softLight(lighting, surface.snowNormal, sun), toon.snowSoftness);

  vec3 tint = surface.albedo * litShare(surface.glow);
  vec3 everyBand = tint * lamps + surface.albedo * surface.glow;
  float banded = sun * (1.0 - surface.packedSnow);
  VertexLight lit;
  lit.shade = tint * mix(keepHue(bands.shade, surface.albedo), snowLight, surface.packedSnow) + everyBand;
  lit.facing = dot(surface.normal, lighting.sunDirection);
  lit.halfLit = mix(lit.shade, tint * keepHue(bands.halfLit, surface.albedo) + everyBand, banded);
  lit.full = mix(lit.shade, tint * keepHue(bands.full, surface.albedo) + everyBand, banded);
  lit.snow = toon.snowColor * (snowLight + lamps);
  return lit;
}

// The colour at a pixel of such a surface, where only the edges of the bands and of the cover are left to find.
vec3 vertexLitColor(ToonParams toon, VertexLight lit, float mask, float facingChange) {
  ShadowEdge edge = ShadowEdge(toon.shadowThreshold, toon.shadowSmoothness, facingChange);
  return mix(bandedLight(Bands(lit.shade, lit.halfLit, lit.full), lit.facing, edge, toon.bandSpacing, 1.0), lit.snow, mask);
}
