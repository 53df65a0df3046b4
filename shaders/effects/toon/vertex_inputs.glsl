// What a vertex shader reads to draw a toon::GpuMesh: its vertices, and their weights.
#include "effects/toon/material/displacement.glsl"
#include "effects/toon/weights.glsl"

// The members of toon::CoverVertex, four numbers to an input.
layout(location = 0) in vec4 aPositionAndGlow;
layout(location = 1) in vec4 aNormalAndCapacity;
layout(location = 2) in vec4 aCoverNormalAndLipRing;
layout(location = 3) in vec4 aHullAndSharpness;
layout(location = 4) in vec4 aUvAndSharedUv;
layout(location = 5) in vec3 aOutward;
layout(location = 6) in vec4 aColor;

uniform sampler2D uWeights;

// `tint` multiplies the mesh's own colour.
CoverVertex readCoverVertex(vec3 tint) {
  vec3 albedo = tint * linearFromSrgbFit(aColor.rgb);
  bool packedSnow = aColor.a == float(kPackedSnowAlpha) / 255.0;
  return CoverVertex(aPositionAndGlow.xyz, aPositionAndGlow.w, aNormalAndCapacity.xyz, aNormalAndCapacity.w,
                     aCoverNormalAndLipRing.xyz, aCoverNormalAndLipRing.w, aHullAndSharpness.xyz, aHullAndSharpness.w,
                     aUvAndSharedUv.xy, aUvAndSharedUv.zw, aOutward, albedo, packedSnow ? 1.0 : aColor.a, float(packedSnow));
}

// `firstWeight` is that of the object's toon::Cover.
float readWeight(int firstWeight) { return texelFetch(uWeights, texelOfWeight(firstWeight + gl_VertexID), 0).r; }
