// One piece of a crack or a scratch: a line on the ice's top, or the sheet that a crack makes under it.
#include "common/quad.glsl"
#include "common/view.glsl"
#include "effects/water/ice/material/pixel.glsl"

layout(location = 0) in vec4 aFromAndThickness;  // The thickness is 0 for a line.
layout(location = 1) in vec4 aToAndHalfWidth;
layout(location = 2) in vec4 aStrengthsAndReaches;  // As a crack and as a scratch; how far it has opened at each end.

out vec4 vPlace;  // The point on the top; the way across a line, from -1 to 1; the way down a sheet, from 0 to 1.
out vec2 vStrengths;

void main() {
  const float kShareOfShown = 0.42;
  const float kNarrowestPixels = 0.9;
  vec2 corner = quadCorner();
  vec3 top = mix(aFromAndThickness.xyz, aToAndHalfWidth.xyz, corner.x);
  vec3 toEye = normalize(view.eye - top);
  float reach = mix(aStrengthsAndReaches.z, aStrengthsAndReaches.w, corner.x);
  vec3 offset;
  vStrengths = aStrengthsAndReaches.xy;
  if (aFromAndThickness.w > 0.0) {
    // Refraction raises what is in the ice.
    float raised = abs(toEye.y) * inversesqrt(square(kIceIndex) - 1.0 + square(toEye.y));
    offset = vec3(0.0, -sign(toEye.y) * corner.y * reach * raised * kShareOfShown * shownThickness(aFromAndThickness.w), 0.0);
    vPlace = vec4(top.xz, 0.0, corner.y + 1e-3);
  } else {
    // A line is never drawn thinner than a pixel, but fades instead.
    float own = aToAndHalfWidth.w * reach;
    float halfWidth = max(own, kNarrowestPixels * distance(top, view.eye) / view.focalPixels);
    offset = normalize(cross(aToAndHalfWidth.xyz - aFromAndThickness.xyz, toEye) + 1e-9) * halfWidth * (2.0 * corner.y - 1.0);
    vStrengths *= sqrt(own / halfWidth);
    vPlace = vec4(top.xz, 2.0 * corner.y - 1.0, 0.0);
  }
  gl_Position = view.clipFromWorld * vec4(top + offset, 1.0);
}
