// The views of water.view.
#pragma option DEBUG
#include "effects/water/patch.glsl"

vec3 debugColor(Patch here, float behind, float foam) {
  float height = (here.position.y - body.level) / body.lift;
  vec3 views[] = {vec3(saturate(behind / 4.0)), vec3(foam), vec3(0.18) * exp2(height * vec3(14.0, 10.0, 6.0)),
                  pow(0.5 + 0.5 * here.normal.xzy, vec3(2.2))};
  return min(views[max(water.viewChoice - 1, 0)], 1.0);
}
