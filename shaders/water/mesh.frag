// Records the surface's distance along the view's axis, negative where it is seen from below.
#pragma option DRY_HULLS
#include "common/view.glsl"

uniform vec4 uHullRows[3 * 4];
uniform int uHullCount;

in vec3 vFromEye;
out float oDistance;

// Whatever is seen down through the oval of a hull's rim is the hull's inside.
bool seenThroughRim(int hull) {
  mat3x4 rows = mat3x4(uHullRows[3 * hull], uHullRows[3 * hull + 1], uHullRows[3 * hull + 2]);
  vec3 eye = vec4(view.eye, 1.0) * rows;
  vec3 ray = vec4(vFromEye, 0.0) * rows;
  vec2 atRim = eye.xz - ray.xz * (max(eye.y, 0.0) / min(ray.y, -1e-6));
  return eye.y > 0.0 && eye.y + ray.y < 0.0 && dot(atRim, atRim) < 1.0;
}

void main() {
  oDistance = dot(vFromEye, view.forward) * (gl_FrontFacing ? 1.0 : -1.0);
#if DRY_HULLS
  bool dry = false;
  for (int hull = 0; hull < uHullCount; ++hull) dry = dry || seenThroughRim(hull);
  if (dry) discard;
#endif
}
