// Step 3 of the toon material: thickness, which the tutorial does not have. The cover raises each vertex, and opens the
// lips at its edges. The surface, the outline and the shadow all call displace(), so that they agree.
#include "common/noise.glsl"
#include "effects/toon/constants.glsl"
#include "effects/toon/material/cover.glsl"

// A vertex of a mesh that is ready to carry cover, in the mesh's space. toon::CoverVertex explains the members.
struct CoverVertex {
  vec3 position;
  float glow;
  vec3 normal;
  float capacity;
  vec3 coverNormal;
  float lipRing;
  vec3 hull;
  float sharpness;
  vec2 uv;
  vec2 sharedUv;
  vec3 outward;
  vec3 albedo;
  float opacity;
  float packedSnow;
};

// The object that a vertex belongs to. Directions are in the world.
struct CoveredObject {
  mat3 axes;       // Turns and stretches the mesh's directions into the world's, with the vertex's pose.
  vec3 scale;      // Metres to a unit of the mesh, along each of its axes.
  vec3 coverFrom;  // Where the cover came from. It turns with the object.
  float size;      // Its diagonal, in metres.
  bool jointed;
  float seed;  // Gives each object its own part of the noise.
  float amount;
  float thaw;  // 0 to 1.
};

// A vertex in the world, on top of its cover.
struct DisplacedVertex {
  vec3 position;
  vec3 normal;
  vec3 coverNormal;
  vec3 hull;       // The outline's offset, for a width of 1.
  vec3 lipNormal;  // Zero except on a lip.
  vec2 noiseUv;    // Fixed to the object.
  float noise;
  float weight;
  float margin;  // The weight minus the threshold, with noise.
  float depth;   // Metres of cover.
};

// normalize(), defined for a zero vector too.
vec3 unit(vec3 v) { return v * (dot(v, v) > 0.0 ? inversesqrt(dot(v, v)) : 0.0); }

// Nearly sin(2 pi x), and far cheaper.
float wave(float x) {
  float t = 1.0 - 2.0 * fract(x);
  return 4.0 * t * (1.0 - abs(t));
}

// The first and the last eighth of a thaw ease it in, and take all that is left.
const float kThawEnds = 0.125;

float shareLeftByThaw(float thaw) { return saturate((1.0 - thaw) / kThawEnds); }

// The most margin that the thaw leaves. Cover goes in blotches, and last from where it lies flat.
float marginLeftByThaw(DisplacedVertex v, float lumpSize, float thaw) {
  const float kBlotchesPerMetre = 0.42;
  const float kBlotchStrength = 0.4;
  const float kFraying = 0.12;
  const float kFlatAdvantage = 1.2;
  const float kMeltRate = 1.3;
  const float kMarginScale = 0.4;
  vec2 p = v.noiseUv * (kBlotchesPerMetre * lumpSize);
  float blotches = wave(p.x + 0.22 * wave(1.3 * p.y)) * wave(p.y + 0.37 * p.x);  // Two skewed waves that never line up.
  float endurance = 0.95 + kBlotchStrength * blotches + kFraying * v.noise + kFlatAdvantage * (min(v.weight, 1.0) - 0.9);
  return kMarginScale * (endurance - kMeltRate * thaw) + saturate(1.0 - thaw / kThawEnds);
}

// The cover's depth as a share of the deepest, before its lumps.
float depthShare(DisplacedVertex v, float amount, float thaw) {
  const float kFullDepthMargin = 0.12;
  const float kFirstDepth = 0.25;  // Even the first cover has this share, so that it looks solid.
  const float kThawThinning = 0.8;
  const vec2 kHoldingWeights = vec2(0.5, 0.75);  // A wall holds no depth, and a slope of 60 degrees holds all.
  float rise = saturate(v.margin / kFullDepthMargin);
  return mix(kFirstDepth, 1.0, amount * (1.0 - kThawThinning * thaw)) * rise * (2.0 - rise) *
         smoothstep(kHoldingWeights.x, kHoldingWeights.y, v.weight);
}

// A lip's cross-section, as (outward, up) in depths of cover. Its rings run from the raised surface, out and round,
// back to the bare edge.
vec2 lipProfile(float ring, float sag) {
  vec2 shoulder = vec2(0.48, 0.7) + sag * vec2(0.2, -0.15);
  vec2 overhang = vec2(0.52, 0.08) + sag * vec2(0.3, -0.8);
  return ring < 0.5 ? vec2(0.0, 1.0) : ring < 1.5 ? shoulder : ring < 2.5 ? overhang : vec2(0.0);
}

// `position` is the bare vertex in the world, and `weight` comes from toon::Weights or from facingWeight(). `pixel` is
// the metres that a pixel covers there. Set `castsShadow` when drawing into a shadow map.
DisplacedVertex displace(ToonParams toon, CoveredObject object, CoverVertex mesh, vec3 position, float weight, float pixel,
                         bool castsShadow, sampler2D noiseTexture, sampler2D guideMap) {
  // Into the world. A stretch squashes the normals of a curved surface, but leaves the mitre of a box's corner as it is.
  DisplacedVertex v;
  mat3 turn = mat3(unit(object.axes[0]), unit(object.axes[1]), unit(object.axes[2]));
  vec3 squash = min(object.scale.x, min(object.scale.y, object.scale.z)) / object.scale;
  v.normal = unit(turn * (mesh.normal * squash));
  v.coverNormal = unit(turn * (mesh.coverNormal * squash));
  v.hull = turn * mix(unit(mesh.hull * squash) * length(mesh.hull), mesh.hull, mesh.sharpness);

  // The margin over the threshold. The noise is projected at a slant, so that it varies over walls too.
  const vec2 kNoiseSlant = vec2(0.45, -0.3);
  const float kNoisePerLump = 0.8;
  vec3 lumps = mesh.position * object.scale / toon.snowLumpSize;
  v.noiseUv = kNoisePerLump * (lumps.xz + lumps.y * kNoiseSlant) + object.seed * vec2(1.0, 7.0);
  vec4 noise = noiseAt(noiseTexture, v.noiseUv);
  v.noise = noise.x;
  v.weight = weight;
  float amount = object.amount * shareLeftByThaw(object.thaw);
  v.margin = weight - coverThreshold(toon, amount) + noise.x * edgeWander(toon.snowUnevenness, amount);
  if (object.thaw > 0.0) v.margin = min(v.margin, marginLeftByThaw(v, toon.snowLumpSize, object.thaw));
  if (toon.guideMapGiven) v.margin = min(v.margin, guidedMargin(textureLod(guideMap, mesh.sharedUv, 0.0)));

  // The depth. A figure's limbs are far thinner than its whole size, so it carries less.
  const float kDeepestOfSize = 0.06;
  const float kDeepestOfFigure = 0.018;
  const float kLumpHeight = 0.7;
  const float kHollow = -0.5;  // A shadow caster has fewer vertices than the eye sees, so it keeps under the lumps.
  float capacity = mesh.capacity * sqrt(object.scale.x * object.scale.z);
  float deepest = clamp(capacity, 0.0, min(toon.snowThickness, (object.jointed ? kDeepestOfFigure : kDeepestOfSize) * object.size));
  float lump = 1.0 + kLumpHeight * toon.snowUnevenness * (castsShadow ? kHollow : noise.x);
  float visible = saturate(1.5 * (deepest / pixel - kThinnestCoverPixels));
  v.depth = deepest * depthShare(v, amount, object.thaw) * lump * visible;

  // The cover piles up towards where it came from. A post or a rail bears less of an overhang than a roof.
  const float kLeanToSource = 1.5;
  const float kLeastOverhang = 0.25;
  const float kOverhangPerCapacity = 0.3;
  vec3 up = unit(v.coverNormal + kLeanToSource * object.coverFrom * saturate(dot(v.coverNormal, object.coverFrom)));
  vec3 outward = unit(turn * mesh.outward);
  float sag = toon.snowUnevenness * (0.6 + 1.8 * noise.w);
  vec2 profile = lipProfile(mesh.lipRing, sag);
  profile.x *= saturate(kLeastOverhang + kOverhangPerCapacity * capacity / max(deepest, 1e-6));
  float lipUpward = 1.9 - 1.15 * mesh.lipRing;  // The first ring faces up and out, and the last faces down.
  v.lipNormal = mesh.lipRing < 0.5 ? vec3(0.0) : unit(outward + up * lipUpward);
  v.position = position + (outward * profile.x + up * profile.y) * v.depth;
  return v;
}
