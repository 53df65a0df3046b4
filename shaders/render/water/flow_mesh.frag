// Records the depth of a stream's surface, as render/water/mesh.frag does a body's.
#include "effects/water/flow/constants.glsl"

in float vEyeDepth;
in float vOwn;
in vec4 vPointLevelAndBed;
out float oSurfaceDepth;

void main() {
  const float kLeastOwn = 0.03;
  // A triangle that spans a brink is left out: both its level and its bed fall by more than kBrinkDrop in one cell.
  vec4 across = dFdx(vPointLevelAndBed);
  vec4 up = dFdy(vPointLevelAndBed);
  vec2 drops = max(abs(across.zw * up.y - up.zw * across.y), abs(up.zw * across.x - across.zw * up.x));
  bool brink = min(drops.x, drops.y) > kBrinkDrop * abs(across.x * up.y - across.y * up.x);
  if (vOwn < kLeastOwn || brink) discard;
  oSurfaceDepth = vEyeDepth;
}
