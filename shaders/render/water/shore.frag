// The distance to one body's shore, which is the depth straight down over the bed's slope; and that depth.
#include "effects/water/shore.glsl"
#include "render/water/body.glsl"
#include "render/water/area.glsl"
#include "render/water/waterlines.glsl"

in vec2 vUv;
out vec4 oMap;

void main() {
  vec2 point = areaPoint(vUv);
  if (body.open == 0.0 && !insideOutline(point)) discard;
  Terrain bed = bedAt(point);
  float toShore = metresToShore(body.level - bed.height, bed.slope);
  oMap = vec4(0.0, toShore / shoreSpan(area) + kDryShare, body.level - bed.height, 0.0);
}
