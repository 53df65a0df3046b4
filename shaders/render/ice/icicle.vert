// One spike of ice: a ribbed cone, whose root is a shoulder that curves back to what it hangs from.
#include "common/math.glsl"
#include "common/noise_texture.glsl"
#include "common/view.glsl"
#include "render/ice/constants.glsl"

// The members of render::IcicleSpikes::Spike.
layout(location = 0) in vec4 aRootAndRadius;
layout(location = 1) in vec4 aTipAndPhase;
layout(location = 2) in vec4 aAnchor;

out vec4 vPositionAndAlong;
out vec3 vNormal;
out vec2 vFlutes;

void main() {
  const int kShoulderRings = 3;
  const float kRibsPerMetre = 8.0;
  const float kRibDepth = 0.45;
  const float kTaper = 1.15;
  int ring = gl_VertexID / (kIcicleSides + 1);
  float turn = 2.0 * kPi * float(gl_VertexID % (kIcicleSides + 1) % kIcicleSides) / float(kIcicleSides);
  vec3 toTip = aTipAndPhase.xyz - aRootAndRadius.xyz;
  vec3 outward = vec3(cos(turn), 0.0, sin(turn) * sign(-toTip.y));
  float shoulder = max(1.0 - float(ring) / float(kShoulderRings), 0.0);
  float along = float(max(ring - kShoulderRings, 0)) / float(kIcicleRings - 1 - kShoulderRings);
  float metres = along * length(toTip);

  vec4 ribs = noiseAt(vec2(metres * kRibsPerMetre, aTipAndPhase.w));
  float width = aRootAndRadius.w * pow(max(1.0 - along, 0.0), kTaper) * (1.0 + kRibDepth * ribs.x) * sqrt(1.0 - shoulder * shoulder);
  vec3 toAnchor = aAnchor.xyz - aRootAndRadius.xyz;
  vec3 axis = aRootAndRadius.xyz + toTip * along + toAnchor * shoulder * vec3(shoulder, 1.0, shoulder);
  vPositionAndAlong = vec4(axis + outward * width, along);
  vNormal = outward * (1.0 - shoulder) - normalize(toTip) * (1.2 * shoulder + 0.25 * ribs.y * (1.0 - along));
  vFlutes = vec2(aTipAndPhase.w + 1.1 * outward.x, 1.1 * outward.z + 1.5 * metres);
  gl_Position = view.clipFromWorld * vec4(vPositionAndAlong.xyz, 1.0);
}
