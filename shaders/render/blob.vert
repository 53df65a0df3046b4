// A soft oval of ambient occlusion or wetness, on the top-down map of render::Occlusion.
#include "render/occlusion.glsl"
#include "common/quad.glsl"

layout(location = 0) in vec4 aCentreAndRadii;
layout(location = 1) in vec4 aHeadingAndAmounts;
out vec2 vCorner;
flat out vec2 vHiddenAndWet;

void main() {
  vCorner = quadCorner() * 2.0 - 1.0;
  vHiddenAndWet = aHeadingAndAmounts.zw;
  vec2 along = aHeadingAndAmounts.xy;
  vec2 point = aCentreAndRadii.xy + mat2(along.y, -along.x, along) * (vCorner * aCentreAndRadii.zw);
  gl_Position = vec4((point - occlusion.centre) * occlusion.inverseWidth * 2.0, 0.0, 1.0);
}
