// Tells which pixels of a level's own faces lie under its snow. They are shaded as snow too. They show at the floor of a
// deep print, on a thin rail, and wherever the snow is too far away for its thickness to be seen.
#include "common/view.glsl"
#include "render/level/field.glsl"
#include "render/level/snow_pixel.glsl"

// How far a face may lie from the height field and still be the face that it holds. Far faces are drawn less exactly.
float levelSlack(vec3 position) {
  const float kSmoothing = 0.05;
  const float kErrorPixels = 2.0;
  return kSmoothing + 0.3 / levelGrid.texelsPerMetre + kErrorPixels * distance(position, view.eye) / view.focalPixels;
}

// Replaces the colour of a face that has snow on it.
vec4 underSnow(vec4 color, vec3 position, vec3 smoothNormal) {
  const float kLikeFace = 0.85;  // A smooth normal that strays further from the face's own has been bent round a corner.
  const float kRaggedness = 0.06;
  const float kRagsPerMetre = 3.0;
  vec3 face = normalize(cross(dFdx(position), dFdy(position)));
  face = faceforward(face, position - view.eye, face);
  vec3 normal = dot(face, normalize(smoothNormal)) > kLikeFace ? normalize(smoothNormal) : face;
  float leastUpness = kWhiteUpness + kRaggedness * noiseAt(position.xz * kRagsPerMetre).x;
  vec2 uv = levelUv(position.xz);
  float top = levelTop(uv);
  float slack = levelSlack(position);
  bool seesSky = position.y > top - slack && top > 0.5 * (kNoLevel + kBuriedLevel);
  if (normal.y < leastUpness || !seesSky || isMeltedAway(position, -normal.xz / normal.y, levelSnowShare(uv), 0.0)) return color;
  // The marks belong to the face that the field holds, and not to a rail above it.
  return unshadedSnow(-normal.xz / normal.y, position.y < top + slack ? levelSnowShare(uv) : 0.0);
}

// Where two pieces of a kit meet, the hull of each pokes up through the other's top.
bool isSeamInSnow(vec3 position) {
  const float kShareAwayFromEdges = 0.85;
  vec2 uv = levelUv(position.xz);
  return abs(position.y - levelTop(uv)) < levelSlack(position) && levelSnowShare(uv) > kShareAwayFromEdges;
}
