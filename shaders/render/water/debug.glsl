// The views of water.view.
#pragma option DEBUG
#include "render/water/pixel.glsl"

vec3 debugColor(WaterSurface surface, float behind, float foam) {
  const float kWhiteAtMetres = 4.0;
  const vec3 kStopsByHeight = vec3(14.0, 10.0, 6.0);  // Crests are warm and troughs are cool.
  float height = (surface.position.y - body.level) / body.lift;
  vec3 views[] = {vec3(saturate(behind / kWhiteAtMetres)), vec3(foam), vec3(0.18) * exp2(height * kStopsByHeight),
                  pow(0.5 + 0.5 * surface.normal.xzy, vec3(2.2))};
  return min(views[max(water.viewChoice - kWaterViewDepthDifference, 0)], 1.0);
}
