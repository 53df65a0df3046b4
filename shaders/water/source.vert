// A quad round an oval's path in this step, in a space where the oval is a unit circle and the path runs along X.
#include "common/quad.glsl"
#include "water/interaction.glsl"

layout(location = 0) in vec4 aPath;    // From and to.
layout(location = 1) in vec4 aOval;    // Half-size, and the direction of its length.
layout(location = 2) in vec4 aAmount;  // Height, foam, and 1 for a crater.

out vec2 vPoint;
flat out float vHalfPath;
flat out vec3 vAmount;

const float kReach = 1.7;

void main() {
  mat2 worldFromOval = mat2(vec2(aOval.w, -aOval.z) * aOval.x, aOval.zw * aOval.y);
  vec2 path = inverse(worldFromOval) * (aPath.zw - aPath.xy);
  vec2 along = length(path) > 1e-6 ? normalize(path) : vec2(1.0, 0.0);
  vHalfPath = 0.5 * length(path);
  vPoint = (quadCorner() * 2.0 - 1.0) * vec2(vHalfPath + kReach, kReach);
  vAmount = aAmount.xyz;
  vec2 offset = along * vPoint.x + vec2(-along.y, along.x) * vPoint.y;
  gl_Position = areaClip(0.5 * (aPath.xy + aPath.zw) + worldFromOval * offset);
}
