// The pool of examples/water.cpp.
#include "examples/scene.glsl"

layout(std140) uniform Pool {
  vec3 ball;
  float ballRadius;
  float halfSide;
  float depth;
} pool;

// Takes (u, v, 1) to the ray through that point of the window, scaled to advance 1 m along the view's axis.
mat3 rayFromUv() {
  mat3 clipFromRay = mat3(camera.clipFromWorld[0].xyw, camera.clipFromWorld[1].xyw, camera.clipFromWorld[2].xyw);
  return inverse(clipFromRay) * mat3(2.0, 0.0, 0.0, 0.0, 2.0, 0.0, -1.0, -1.0, 1.0);
}

float nearPlane() { return camera.clipFromWorld[3].z; }
