// Updates the weights of the vertices of objects that share a form.
#pragma option SKINNED
#include "render/skin.glsl"
#include "effects/toon/cover.glsl"

layout(local_size_x = 128) in;

layout(std430) readonly buffer Vertices { vec4 vertices[]; };  // A toon::FormVertex is six of these.
layout(std430) readonly buffer Skin { mat2x4 skin[]; };
layout(r32f) uniform image2D uWeights;
uniform sampler2D uShelter;

// One object's work: see Job in effects/toon/weights.cpp.
struct Job {
  mat4 worldFromMesh;
  mat4 skyFromWorld;  // See render::Sky.
  vec3 extent;        // The object's size in that space.
  float waterLevel;
  vec3 tile;       // Origin and side, in texels.
  float shedding;  // The most weight lost where the surface has tipped away.
  vec4 growth;     // The amount at the last update and now, the weight grown since, and the target amount.
  vec4 brush;
  int action;  // 0 settles afresh, 1 grows, 2 paints.
  int firstWeight;
  float strength;
};
layout(std430) readonly buffer Jobs { Job jobs[]; };
uniform int uFirstJob;
uniform int uVertexCount;
Job job;

const float kBare = -0.3;

// The share of the sky that reaches a point. Both arguments are in the sky's space.
float exposure(vec3 point, vec3 normal) {
  float texel = 2.0 / job.tile.z;
  float steepness = length(normal.xy);
  // Look from a little downhill, so that a slope does not shelter itself. Cover that the snow line sends under a
  // round belly looks from the belly's widest part.
  float belly = normal.z < 0.0 ? 0.55 * max(job.extent.x, job.extent.y) * (1.0 - steepness) : 0.0;
  point.xy += normal.xy / max(steepness, 0.25) * (3.0 * texel + belly);
  float texelMetres = texel / length(transpose(job.skyFromWorld)[0].xyz);
  float blur = clamp(0.12 / texelMetres, 1.6, 7.0);
  const int kTaps = 12;
  float open = 0.0;
  for (int i = 0; i < kTaps; ++i) {
    // A sunflower spiral, laid on the surface's own slope.
    vec2 offset = vec2(cos(2.4 * float(i)), sin(2.4 * float(i))) * sqrt((float(i) + 0.5) / float(kTaps)) * blur;
    float uphill = max(-dot(offset, normal.xy), 0.0) / max(normal.z, 0.2);
    vec2 cell = clamp(((point.xy + offset * texel) * 0.5 + 0.5) * job.tile.z, vec2(0.0), vec2(job.tile.z - 1.0));
    float above = (texelFetch(uShelter, ivec2(job.tile.xy + cell), 0).r - point.z) / texelMetres;
    open += 1.0 - saturate(above - uphill - 0.7);
  }
  // Cover lies only where weights are high, so this spreads its edge over most of the blur.
  return 1.0 - square(1.0 - saturate(1.15 * open / float(kTaps)));
}

// The weight that cover would have if it all fell now, with nothing in its way.
float openWeight(vec3 position, vec3 normal) {
  if (toon.snowReach > 0.0) return max(1.0 - distance(position, toon.snowOrigin) / toon.snowReach, kBare);
  float height = saturate(0.5 + (job.skyFromWorld * vec4(position, 1.0)).z / max(job.extent.z, 1e-6));
  return mix(facingWeight(normal, transpose(mat3(job.skyFromWorld))[2]), height, toon.snowByHeight);
}

float shelteredWeight(float open, vec3 position, vec3 normal) {
  if (!toon.shelter) return open;
  mat3 axes = transpose(mat3(job.skyFromWorld));
  vec3 point = (job.skyFromWorld * vec4(position, 1.0)).xyz;
  return mix(kBare, open, exposure(point, normal * mat3(normalize(axes[0]), normalize(axes[1]), axes[2])));
}

// Cover stays where it lies. Where no more can land, the weight falls with the threshold, so the cover does not spread.
float grownWeight(float weight, float falling) {
  float fall = max(coverThreshold(job.growth.x) - coverThreshold(job.growth.y), 0.0);
  if (job.growth.w == 0.0 && weight > 1.0) weight = max(weight - job.growth.z, 1.0);
  return max(max(weight - fall, kBare), min(falling, weight + job.growth.z));
}

float paintedWeight(float weight, vec3 position) {
  float threshold = coverThreshold(job.growth.y);
  float share = saturate(abs(job.strength) * (1.0 - smoothstep(0.6, 1.15, distance(position, job.brush.xyz) / job.brush.w)));
  if (job.strength < 0.0) return mix(weight, min(weight, threshold - 0.3), share);
  return mix(share > 0.0 ? max(weight, threshold - 0.3) : weight, max(weight, threshold + 0.3), share);
}

void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i >= uVertexCount) return;
  job = jobs[uFirstJob + int(gl_WorkGroupID.y)];
  vec3 position = vertices[6 * i].xyz;
  vec3 normal = vertices[6 * i + 2].xyz;
#if SKINNED
  mat3x4 pose = skinMatrix(0, skin[i][0], skin[i][1]);
  position = vec4(position, 1.0) * pose;
  normal = normal * mat3(pose);
#endif
  position = (job.worldFromMesh * vec4(position, 1.0)).xyz;
  normal = normalize(normal * inverse(mat3(job.worldFromMesh)));

  ivec2 texel = texelOfWeight(job.firstWeight + i);
  float weight = imageLoad(uWeights, texel).r;
  if (job.action == 2) {
    weight = paintedWeight(weight, position);
  } else {
    bool sheltered = toon.shelter && vertices[6 * i + 1].w < 0.0;
    float open = openWeight(position, normal);
    float falling = sheltered ? kBare : shelteredWeight(open, position, normal);
    weight = job.action == 0 ? falling : grownWeight(weight, falling);
    // Else a swinging limb would gather cover on every side that it ever turns up.
    weight = max(weight - job.shedding, min(weight, open));
    if (toon.shelter) weight = min(weight, kBare + 15.0 * max(position.y - job.waterLevel, 0.0));
  }
  imageStore(uWeights, texel, vec4(isnan(weight) ? kBare : weight));
}
