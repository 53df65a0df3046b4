// Places a vertex of an instanced object in the world, under its cover. Every pass over the objects starts here.
// A LEVEL has the ground's snow instead of cover.
#pragma option SKINNED
#pragma option LEVEL
#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "common/skin.glsl"
#include "common/view.glsl"
#include "effects/toon/vertex_inputs.glsl"
#include "params/weather_block.glsl"
#include "render/meshes/params.glsl"

// One of each for an object, as render/meshes/batches.cpp writes them. Directions are in the mesh's space.
layout(location = 7) in mat3x4 aTransformRows;
layout(location = 10) in vec4 aTintAndSeed;
layout(location = 11) in vec4 aCoverFromAndSize;
layout(location = 12) in vec4 aUpAndWeightBlock;
layout(location = 13) in vec3 aState;  // The cover's amount, the first joint, and the ground's height.
#if SKINNED
layout(location = 14) in vec4 aJoints;
layout(location = 15) in vec4 aJointWeights;
#endif

uniform float uSway;  // See scene::Shape.

invariant gl_Position;

struct PlacedVertex {
  CoveredObject object;
  CoverVertex mesh;
  DisplacedVertex displaced;
};

// How far the wind has bent a stem at this height. Gusts travel downwind.
vec3 swayAt(vec3 position, float height) {
  const float kGustsPerSecond = 0.3;
  const float kGustsPerMetre = 0.3;
  const float kHalfBentSpeed = 4.0;
  float speed = length(light.wind);
  float phase = kGustsPerSecond * light.seconds - kGustsPerMetre * dot(position.xz, light.wind) / (speed + 0.1);
  float gust = 0.6 + 0.5 * wave(phase) + 0.25 * wave(2.3 * phase);
  vec2 bend = light.wind / (speed + kHalfBentSpeed) * gust;
  return vec3(bend.x, 0.0, bend.y) * (uSway * square(max(height, 0.0)));
}

// `shadowTexel` is the metres to a texel of a shadow map, or 0 for a picture.
PlacedVertex placeVertex(ToonParams params, float shadowTexel) {
  CoverVertex mesh = readCoverVertex(aTintAndSeed.rgb);
  mat3 axes = transpose(mat3(aTransformRows));
  vec3 scale = vec3(length(axes[0]), length(axes[1]), length(axes[2]));
  CoveredObject object = CoveredObject(axes, scale, unit(axes * aCoverFromAndSize.xyz), aCoverFromAndSize.w, SKINNED == 1,
                                       aTintAndSeed.w, LEVEL == 1 ? 0.0 : aState.x, weather.thaw);
  vec3 position = mesh.position;
#if SKINNED
  mat3x4 pose = skinMatrix(int(aState.y), aJoints, aJointWeights);
  position = vec4(position, 1.0) * pose;
  object.axes *= transpose(mat3(pose));
#endif
  position = vec4(position, 1.0) * aTransformRows;
  bool castsShadow = shadowTexel > 0.0;
  if (!castsShadow && uSway > 0.0) position += swayAt(position, mesh.position.y);

  if (LEVEL == 1) mesh.capacity = 0.0;
  float weight = LEVEL == 1 ? -1.0 : readWeight(kWeightBlock * int(aUpAndWeightBlock.w));
  float pixel = castsShadow ? 2.0 * shadowTexel : distance(position, view.eye) / view.focalPixels;
  return PlacedVertex(object, mesh, displace(params, object, mesh, position, weight, pixel, castsShadow, uNoise, uGuideMap));
}

void emit(vec3 position) {
  gl_Position = view.clipFromWorld * vec4(position, 1.0);
  gl_ClipDistance[0] = dot(view.clipPlane, vec4(position, 1.0));
}

// The air between the eye and a vertex turns a colour into colour * transmittance + inscatter.
struct Haze {
  vec3 inscatter;
  float transmittance;
};

Haze hazeAt(vec3 position) {
  vec3 inscatter = applyHaze(vec3(0.0), position - view.eye);
  return Haze(inscatter, applyHaze(vec3(1.0), position - view.eye).g - inscatter.g);
}
