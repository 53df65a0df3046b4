// The alpha that an object's pixel writes: see render/stillness.hpp.
#pragma option SKINNED
#include "render/motion_constants.glsl"

uniform float uStillness;

#if SKINNED
flat in float vJoint;

float stillness() {
  int number = int(255.0 * uStillness + 0.5);
  return uStillness + (number >= kFirstJointNumber && number <= kLastJointNumber ? vJoint / 255.0 : 0.0);
}
#else
float stillness() { return uStillness; }
#endif
