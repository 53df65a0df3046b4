// Where a vertex is, under its cover: the one displacement of the surface, outline, shadow and mask passes.
#pragma option SKINNED
#pragma option MAPS
#include "common/light.glsl"
#include "common/view.glsl"
#include "params/weather_block.glsl"
#include "render/skin.glsl"
#include "effects/toon/cover.glsl"

// See toon::FormVertex.
layout(location = 0) in vec4 aPositionAndGlow;
layout(location = 1) in vec4 aNormalAndHolds;
layout(location = 2) in vec4 aCoverNormalAndRing;
layout(location = 3) in vec4 aHullAndSharpness;
layout(location = 4) in vec4 aUv;
layout(location = 5) in vec3 aOutward;
layout(location = 6) in vec4 aColor;  // Alpha is 1 on packed snow.
// One for each object.
layout(location = 7) in mat3x4 aRows;
layout(location = 10) in vec4 aTintAndSeed;
layout(location = 11) in vec4 aFromAndSize;
layout(location = 12) in vec4 aUpAndWeights;
layout(location = 13) in vec3 aAmountJointsGround;

// The last of a thaw takes all that is left.
float coverAmount() { return aAmountJointsGround.x * saturate(8.0 - 8.0 * weather.thaw); }

#if SKINNED
layout(location = 14) in vec4 aJoints;
layout(location = 15) in vec4 aJointWeights;
#endif

uniform sampler2D uWeights;
uniform sampler2D uGuideMap;
uniform float uSway;  // See scene::Shape.

invariant gl_Position;

struct Vertex {
  vec3 position;
  vec3 normal;
  vec3 coverNormal;
  vec3 hull;     // The outline's offset, for a width of 1.
  vec3 from;     // Where the cover came from. It turns with the object.
  vec3 lip;      // The direction in which the lip faces, or zero.
  vec2 noiseUv;  // Fixed to the object.
  float noise;
  float scale;   // The most metres to a unit of the mesh.
  float weight;
  float margin;  // The weight over the threshold, with noise.
  float depth;   // Metres of cover.
};

vec3 unit(vec3 v) { return v * inversesqrt(max(dot(v, v), 1e-36)); }

vec3 vertexAlbedo() {
  vec3 c = aColor.rgb;
  return aTintAndSeed.rgb * c * (c * (c * 0.305306 + 0.682171) + 0.012523);  // sRGB to linear, by Ian Taylor's fit.
}

// Nearly sin(2 pi x), and far cheaper.
float wave(float x) {
  float t = 1.0 - 2.0 * fract(x);
  return 4.0 * t * (1.0 - abs(t));
}

// The most margin that the thaw leaves. Cover goes in patches, and last from where it lies flat.
float leftByThaw(Vertex v) {
  vec2 p = v.noiseUv * (0.42 * toon.snowLumpSize);
  float patches = wave(p.x + 0.22 * wave(1.3 * p.y)) * wave(p.y + 0.37 * p.x);
  float left = 0.95 + 0.4 * patches + 0.12 * v.noise + 1.2 * (min(v.weight, 1.0) - 0.9) - 1.3 * weather.thaw;
  return 0.4 * left + saturate(1.0 - 8.0 * weather.thaw);
}

// How far the wind has bent a stem at this height. Gusts travel downwind.
vec3 swayAt(vec3 position, float height) {
  float speed = length(light.wind);
  float phase = 0.3 * light.seconds - 0.3 * dot(position.xz, light.wind) / (speed + 0.1);
  vec2 bend = light.wind / (speed + 4.0) * (0.6 + 0.5 * wave(phase) + 0.25 * wave(2.3 * phase));
  return vec3(bend.x, 0.0, bend.y) * (uSway * square(max(height, 0.0)));
}

// `texel` is the metres to a texel of a shadow map, or 0 for a picture.
Vertex coveredVertex(float texel) {
  vec3 local = aPositionAndGlow.xyz;
  mat3 linear = transpose(mat3(aRows));
  Vertex v;
  v.from = unit(linear * aFromAndSize.xyz);
#if SKINNED
  mat3x4 skin = skinMatrix(int(aAmountJointsGround.y), aJoints, aJointWeights);
  v.position = vec4(vec4(local, 1.0) * skin, 1.0) * aRows;
  vec3 scale = vec3(length(linear[0]), length(linear[1]), length(linear[2]));
  linear *= transpose(mat3(skin));
#else
  v.position = vec4(local, 1.0) * aRows;
  vec3 scale = vec3(length(linear[0]), length(linear[1]), length(linear[2]));
#endif
  if (texel == 0.0 && uSway > 0.0) v.position += swayAt(v.position, local.y);
  v.scale = max(scale.x, max(scale.y, scale.z));
  mat3 turn = mat3(unit(linear[0]), unit(linear[1]), unit(linear[2]));
  vec3 squash = min(scale.x, min(scale.y, scale.z)) / scale;
  v.normal = unit(turn * (aNormalAndHolds.xyz * squash));
  v.coverNormal = unit(turn * (aCoverNormalAndRing.xyz * squash));
  // Stretching turns the normals of a curved surface, but leaves the mitre of a box's corner as it is.
  vec3 hull = aHullAndSharpness.xyz;
  v.hull = turn * mix(unit(hull * squash) * length(hull), hull, aHullAndSharpness.w);

  float amount = coverAmount();
  vec3 metres = local * scale / toon.snowLumpSize;
  v.noiseUv = 0.8 * (metres.xz + metres.y * vec2(0.45, -0.3)) + aTintAndSeed.w * vec2(1.0, 7.0);
  vec4 noise = noiseAt(v.noiseUv);
  v.weight = texelFetch(uWeights, texelOfWeight(16 * int(aUpAndWeights.w) + gl_VertexID), 0).r;
  v.noise = noise.x;
  v.margin = min(v.weight - coverThreshold(amount) + noise.x * wander(amount), weather.thaw > 0.0 ? leftByThaw(v) : 2.0);
  if (MAPS == 1) v.margin = min(v.margin, textureLod(uGuideMap, aUv.zw, 0.0).g - 0.2);

  float held = aNormalAndHolds.w * sqrt(scale.x * scale.z);
  float mostShare = SKINNED == 1 ? 0.018 : 0.06;  // Of its size. A figure's limbs are far thinner than the whole.
  float deepest = clamp(held, 0.0, min(toon.snowThickness, mostShare * aFromAndSize.w));
  float pixels = deepest / (texel > 0.0 ? 2.0 * texel : distance(v.position, view.eye) / view.focalPixels);
  float rise = saturate(v.margin / 0.12);
  // A caster has fewer vertices than what the eye sees, so it keeps to the hollows between the lumps.
  float lump = 1.0 + 0.7 * toon.snowUnevenness * (texel > 0.0 ? -0.5 : noise.x);
  v.depth = deepest * mix(0.25, 1.0, amount * (1.0 - 0.8 * weather.thaw)) * rise * (2.0 - rise) *
            smoothstep(0.5, 0.75, v.weight) * lump * saturate(1.5 * (pixels - 1.5));

  // A lip's rings run from the raised surface, out and round, back to the bare edge.
  float ring = aCoverNormalAndRing.w;
  vec3 up = unit(v.coverNormal + 1.5 * v.from * saturate(dot(v.coverNormal, v.from)));
  vec3 outward = unit(turn * aOutward);
  float sag = toon.snowUnevenness * (0.6 + 1.8 * noise.w);
  vec2 profile = ring < 0.5 ? vec2(0.0, 1.0)
               : ring < 1.5 ? vec2(0.48 + 0.2 * sag, 0.7 - 0.15 * sag)
               : ring < 2.5 ? vec2(0.52 + 0.3 * sag, 0.08 - 0.8 * sag)
                            : vec2(0.0);
  // A post or a rail can bear less of an overhang than a roof.
  profile.x *= saturate(0.25 + 0.3 * held / max(deepest, 1e-6));
  v.lip = ring < 0.5 ? vec3(0.0) : unit(outward + up * (1.9 - 1.15 * ring));
  v.position += (outward * profile.x + up * profile.y) * v.depth;
  return v;
}

void emit(vec3 position) {
  gl_Position = view.clipFromWorld * vec4(position, 1.0);
  gl_ClipDistance[0] = dot(view.clipPlane, vec4(position, 1.0));
}
