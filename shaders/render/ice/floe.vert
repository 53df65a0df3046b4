// A floe: a slab with a chamfered top, whose sides are chipped, and whose corners wear round as it thaws.
#include "common/math.glsl"
#include "common/noise_texture.glsl"
#include "common/view.glsl"
#include "render/ice/constants.glsl"

// The members of render::Floes::Record.
layout(location = 0) in vec4 aCorners[kFloeCorners / 2];
layout(location = 4) in vec4 aMiddleAndAngle;
layout(location = 5) in vec4 aSlopeAndOrigin;
layout(location = 6) in vec4 aThicknessAgeCountAndThaw;
layout(location = 7) in vec4 aLevel;

out vec3 vPosition;
out vec4 vPattern;  // Where it froze; the metres in from its rim; the way down its side, from 0 to 1.
flat out vec4 vIce;  // Its thickness, age, thaw and angle.
flat out vec2 vSlope;
out float vOverWater;

vec2 cornerAt(int index) {
  int wrapped = index % int(aThicknessAgeCountAndThaw.z);
  vec4 pair = wrapped < 2 ? aCorners[0] : wrapped < 4 ? aCorners[1] : wrapped < 6 ? aCorners[2] : aCorners[3];
  return (wrapped & 1) == 0 ? pair.xy : pair.zw;
}

// A point of the rim. Those of the corners that the floe does not have all fall on its first.
vec2 rimPoint(int index) {
  const float kChip = 0.07;  // As a share of the side.
  int side = index / kFloePointsPerSide;
  int count = int(aThicknessAgeCountAndThaw.z);
  int part = side < count ? index % kFloePointsPerSide : 0;
  side = min(side, count);
  vec2 from = cornerAt(side);
  vec2 to = cornerAt(side + 1);
  vec2 dice = noiseAt((aSlopeAndOrigin.zw + from) * 5.0 + 7.3 * float(part)).xw;
  if (part == 0) return mix(from, 0.5 * (cornerAt(side + count - 1) + to), 0.03 + 0.14 * aThicknessAgeCountAndThaw.w);
  vec2 point = mix(from, to, (float(part) + 0.6 * clamp(dice.x, -0.7, 0.7)) / float(kFloePointsPerSide));
  return point * (1.0 - min(kChip * abs(dice.y) * distance(from, to) / max(length(point), 1e-4), 0.3));
}

void main() {
  const float kRimWidth = 0.25;
  const float kLeastLift = 0.008;  // A floe with less freeboard would show no side.
  const float kLeastThickness = 0.04;
  const float kUndercut = 0.06;
  int ring = gl_VertexID / kFloeRingPoints;
  bool isMiddle = ring == kFloeRings;
  bool isUnder = isMiddle ? gl_VertexID > kFloeRings * kFloeRingPoints : ring == 2;
  vec2 rim = rimPoint(gl_VertexID % kFloeRingPoints);
  float radius = max(length(rim), 1e-4);
  float inset = isMiddle ? 1.0 : ring == 0 ? min(kRimWidth / radius, 0.9) : isUnder ? kUndercut * min(1.0 / radius, 2.0) : 0.0;
  vec2 local = rim * (1.0 - inset);

  float angle = aMiddleAndAngle.w;
  vec2 offset = vec2(cos(angle) * local.x - sin(angle) * local.y, sin(angle) * local.x + cos(angle) * local.y);
  float down = isUnder ? kLeastThickness + aThicknessAgeCountAndThaw.x : 0.0;
  vSlope = aSlopeAndOrigin.xy;
  vPosition = aMiddleAndAngle.xyz + vec3(offset.x, dot(vSlope, offset) + kLeastLift, offset.y) - normalFromSlope(vSlope) * down;
  vPattern = vec4(aSlopeAndOrigin.zw + local, isUnder && !isMiddle ? 0.0 : inset * radius, float(isUnder));
  vOverWater = vPosition.y - aLevel.x;
  vIce = vec4(aThicknessAgeCountAndThaw.xyw, angle);
  gl_Position = view.clipFromWorld * vec4(vPosition, 1.0);
}
