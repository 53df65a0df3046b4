// Places a vertex of an instanced object in the world, under its cover. Every pass over the objects starts here.
// A LEVEL has the ground's snow instead of cover.
#pragma option SKINNED
#pragma option LEVEL
#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "common/skin.glsl"
#include "common/view.glsl"
#include "effects/snow/melt/block.glsl"
#include "effects/toon/vertex_inputs.glsl"
#include "render/meshes/params.glsl"
#include "render/meshes/sway.glsl"

// One of each for an object, as render/meshes/batches.cpp writes them. Directions are in the mesh's space.
layout(location = 7) in mat3x4 aTransformRows;
layout(location = 10) in vec4 aTintAndSeed;
layout(location = 11) in vec4 aCoverFromAndSize;
layout(location = 12) in vec4 aUpAndWeightBlock;
layout(location = 13) in vec4 aState;  // The cover's amount, the first joint, the ground's height, and how it is wet.
#if SKINNED
layout(location = 14) in vec4 aJoints;
layout(location = 15) in vec4 aJointWeights;

flat out float vJoint;  // The one that moves the vertex most.
#endif

uniform float uSway;  // See scene::Shape.

invariant gl_Position;

struct PlacedVertex {
  CoveredObject object;
  CoverVertex mesh;
  DisplacedVertex displaced;
};

// `shadowTexel` is the metres to a texel of a shadow map, or 0 for a picture.
PlacedVertex placeVertex(ToonParams params, float shadowTexel) {
  CoverVertex mesh = readCoverVertex(aTintAndSeed.rgb);
  mat3 axes = transpose(mat3(aTransformRows));
  vec3 scale = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
  CoveredObject object = CoveredObject(axes, scale, unit(axes * aCoverFromAndSize.xyz), aCoverFromAndSize.w, SKINNED == 1,
                                       aTintAndSeed.w, LEVEL == 1 ? 0.0 : aState.x, snowMelt.thaw);
  vec3 position = mesh.position;
#if SKINNED
  mat3x4 pose = skinMatrix(int(aState.y), aJoints, aJointWeights);
  position = vec4(position, 1.0) * pose;
  object.axes *= transpose(mat3(pose));
  vec4 weights = aJointWeights;
  vec2 first = weights.x >= weights.y ? vec2(aJoints.x, weights.x) : vec2(aJoints.y, weights.y);
  vec2 second = weights.z >= weights.w ? vec2(aJoints.z, weights.z) : vec2(aJoints.w, weights.w);
  vJoint = first.y >= second.y ? first.x : second.x;
#endif
  position = vec4(position, 1.0) * aTransformRows;
  bool castsShadow = shadowTexel > 0.0;
  if (!castsShadow && uSway > 0.0) position += swayAt(light, uSway, position, mesh.position.y);

  if (LEVEL == 1) mesh.capacity = 0.0;
  float weight = LEVEL == 1 ? -1.0 : readWeight(kWeightBlock * int(aUpAndWeightBlock.w));
  float pixel = castsShadow ? 2.0 * shadowTexel : distance(position, view.eye) / view.focalPixels;
  return PlacedVertex(object, mesh, displace(params, object, mesh, position, weight, pixel, castsShadow, uNoise, uGuideMap));
}

void emit(vec3 position) {
  gl_Position = view.clipFromWorld * vec4(position, 1.0);
  gl_ClipDistance[0] = dot(view.clipPlane, vec4(position, 1.0));
}

Haze hazeAt(vec3 position) { return hazeAlong(light, position - view.eye); }
