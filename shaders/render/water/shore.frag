// The distance to one body's shore: the depth straight down, over the bed's slope.
#include "render/water/body.glsl"
#include "render/water/area.glsl"
#include "render/water/waterlines.glsl"

in vec2 vUv;
out vec4 oMap;

void main() {
  vec2 point = areaPoint(vUv);
  if (any(greaterThan(abs(point - body.centre), body.extent))) discard;
  Terrain bed = bedAt(point);
  float toShore = (body.level - bed.height) / max(length(bed.slope), 0.06);
  oMap = vec4(0.0, toShore / shoreSpan(area) + kDryShare, 0.0, 0.0);
}
