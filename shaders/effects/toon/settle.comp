// Updates the cover's weight at each vertex of some objects that share a mesh. Each row of work groups does one job.
#pragma option SKINNED
#include "common/skin.glsl"
#include "effects/toon/material/cover.glsl"
#include "effects/toon/weights.glsl"
#include "params/toon_block.glsl"

layout(local_size_x = kSettleGroupSize) in;

// A toon::CoverVertex, of which only the first members are read here.
struct MeshVertex {
  vec4 positionAndGlow;
  vec3 normal;
  float capacity;
  vec4 coverNormalAndLipRing;
  vec4 rest[3];
};

// The work on one object, as effects/toon/weights.cpp writes it.
struct Job {
  mat4 worldFromMesh;
  mat4 shelterFromWorld;  // See toon::ShelterView.
  vec3 extent;            // The object's size in that space.
  float waterLevel;
  vec2 tileOrigin;  // Its tile of the shelter map, in texels.
  float tileSide;
  float shedding;  // The most weight lost where the surface has tipped away.
  float lastAmount;
  float amount;
  float grown;         // The weight that has grown since the last update.
  float paintMelted;   // The weight that painted cover has lost since then.
  int action;
  int firstWeight;
  int firstSpot;
  int spotCount;
};

// A toon::PaintSpot.
struct Spot {
  vec3 at;
  float radius;
  float strength;
};

layout(std430) readonly buffer Vertices { MeshVertex vertices[]; };
layout(std430) readonly buffer Skin { mat2x4 skin[]; };
layout(std430) readonly buffer Jobs { Job jobs[]; };
layout(std430) readonly buffer Spots { Spot spots[]; };
layout(r32f) uniform image2D uWeights;
uniform sampler2D uShelter;
uniform int uFirstJob;
uniform int uVertexCount;

// The share of the falling cover that reaches a point. The point and its normal are in the shelter map's space.
float exposure(Job job, vec3 point, vec3 normal) {
  const float kDownhillTexels = 3.0;
  const float kBellyRadius = 0.55;  // As a share of the object's width.
  const float kBlurMetres = 0.12;
  const vec2 kBlurTexels = vec2(1.6, 7.0);
  const float kBiasTexels = 0.7;
  const float kGoldenAngle = 2.4;
  const int kTaps = 12;
  float texel = 2.0 / job.tileSide;
  float steepness = length(normal.xy);
  // The lookup moves a little downhill, so that a slope does not shelter itself. Under a round belly, where a low snow
  // line sends cover, it moves out to the belly's widest part.
  float belly = normal.z < 0.0 ? kBellyRadius * max(job.extent.x, job.extent.y) * (1.0 - steepness) : 0.0;
  point.xy += normal.xy / max(steepness, 0.25) * (kDownhillTexels * texel + belly);
  float texelMetres = texel / length(transpose(job.shelterFromWorld)[0].xyz);
  float blur = clamp(kBlurMetres / texelMetres, kBlurTexels.x, kBlurTexels.y);
  float open = 0.0;
  for (int i = 0; i < kTaps; ++i) {
    // The taps form a sunflower spiral, laid on the surface's own slope.
    float angle = kGoldenAngle * float(i);
    vec2 offset = vec2(cos(angle), sin(angle)) * sqrt((float(i) + 0.5) / float(kTaps)) * blur;
    float uphill = max(-dot(offset, normal.xy), 0.0) / max(normal.z, 0.2);
    vec2 cell = clamp(((point.xy + offset * texel) * 0.5 + 0.5) * job.tileSide, vec2(0.0), vec2(job.tileSide - 1.0));
    float above = (texelFetch(uShelter, ivec2(job.tileOrigin + cell), 0).r - point.z) / texelMetres;
    open += 1.0 - saturate(above - uphill - kBiasTexels);
  }
  // Cover lies only where weights are high, so this curve spreads its edge over most of the blur.
  return 1.0 - square(1.0 - saturate(1.15 * open / float(kTaps)));
}

// The weight that a point would have if all the cover fell now, with nothing in its way.
float openWeight(Job job, vec3 position, vec3 normal) {
  if (toon.snowReach > 0.0) return max(1.0 - distance(position, toon.snowOrigin) / toon.snowReach, kBareWeight);
  float height = saturate(0.5 + (job.shelterFromWorld * vec4(position, 1.0)).z / max(job.extent.z, 1e-6));
  return mix(facingWeight(normal, transpose(mat3(job.shelterFromWorld))[2]), height, toon.snowByHeight);
}

float shelteredWeight(Job job, float open, vec3 position, vec3 normal) {
  if (!toon.shelter) return open;
  mat3 axes = transpose(mat3(job.shelterFromWorld));
  vec3 point = (job.shelterFromWorld * vec4(position, 1.0)).xyz;
  return mix(kBareWeight, open, exposure(job, point, normal * mat3(normalize(axes[0]), normalize(axes[1]), axes[2])));
}

// The weight rises towards that of `falling` cover. Old cover stays where it lies: where no more can land, the weight
// falls with the threshold, so that the cover does not spread. Only painted cover has a weight above 1.
float grownWeight(Job job, float weight, float falling) {
  float thresholdFall = max(coverThreshold(toon, job.lastAmount) - coverThreshold(toon, job.amount), 0.0);
  if (weight > 1.0) weight = max(weight - job.paintMelted, 1.0);
  return max(max(weight - thresholdFall, kBareWeight), min(falling, weight + job.grown));
}

// Each spot takes the weight to a little above the threshold, or wipes it to a little below.
float paintedWeight(Job job, float weight, vec3 position) {
  const float kPaintMargin = 0.3;
  const vec2 kSoftEdge = vec2(0.6, 1.15);  // In radii.
  float threshold = coverThreshold(toon, job.amount);
  for (int i = 0; i < min(job.spotCount, kMostSpotsAtOnce); ++i) {
    Spot spot = spots[job.firstSpot + i];
    float radii = distance(position, (job.worldFromMesh * vec4(spot.at, 1.0)).xyz) / spot.radius;
    float share = saturate(abs(spot.strength) * (1.0 - smoothstep(kSoftEdge.x, kSoftEdge.y, radii)));
    float wiped = mix(weight, min(weight, threshold - kPaintMargin), share);
    float painted = mix(share > 0.0 ? max(weight, threshold - kPaintMargin) : weight, max(weight, threshold + kPaintMargin), share);
    weight = spot.strength < 0.0 ? wiped : painted;
  }
  return weight;
}

void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i >= uVertexCount) return;
  Job job = jobs[uFirstJob + int(gl_WorkGroupID.y)];
  vec3 position = vertices[i].positionAndGlow.xyz;
  vec3 normal = vertices[i].coverNormalAndLipRing.xyz;
#if SKINNED
  mat3x4 pose = skinMatrix(0, skin[i][0], skin[i][1]);
  position = vec4(position, 1.0) * pose;
  normal = normal * mat3(pose);
#endif
  position = (job.worldFromMesh * vec4(position, 1.0)).xyz;
  normal = normalize(normal * inverse(mat3(job.worldFromMesh)));

  ivec2 texel = texelOfWeight(job.firstWeight + i);
  float weight = imageLoad(uWeights, texel).r;
  if (job.action == kActionPaint) {
    weight = paintedWeight(job, weight, position);
  } else {
    bool alwaysSheltered = toon.shelter && vertices[i].capacity < 0.0;
    float open = openWeight(job, position, normal);
    float falling = alwaysSheltered ? kBareWeight : shelteredWeight(job, open, position, normal);
    weight = job.action == kActionSettle ? falling : grownWeight(job, weight, falling);
    // Without shedding, a swinging limb would gather cover on every side that it ever turns up.
    weight = max(weight - job.shedding, min(weight, open));
    // Water washes the cover off, up to a few centimetres above its surface.
    const float kWeightPerMetreAboveWater = 15.0;
    if (toon.shelter) weight = min(weight, kBareWeight + kWeightPerMetreAboveWater * max(position.y - job.waterLevel, 0.0));
  }
  imageStore(uWeights, texel, vec4(isnan(weight) ? kBareWeight : weight));
}
