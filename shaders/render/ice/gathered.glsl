// What gather.comp finds for a pixel of fixed ice, and where that pixel lies.
#include "common/view.glsl"
#include "effects/water/ice/material/pixel.glsl"
#include "effects/water/ice/sheet.glsl"

struct GatheredIce {
  IcePoint ice;
  float snow;  // Metres, less what prints have sunk.
  float face;  // See brokenFace().
};

// No snow lies on a broken edge, so the two share a channel.
vec4 packGathered(GatheredIce found) {
  const float kOldest = 1e4;  // Days. A half float holds little more.
  return vec4(found.ice.thickness, min(found.ice.age, kOldest), found.ice.toBreak, found.face > 0.0 ? -found.face : found.snow);
}

GatheredIce unpackGathered(vec4 texel) { return GatheredIce(IcePoint(texel.x, texel.y, texel.z), max(texel.w, 0.0), max(-texel.w, 0.0)); }

// The ice stands a little out of the water, so a ray from above meets it before the point `onWater`.
vec3 onTopOfIce(vec3 onWater, float level, float thickness) {
  const float kHighestTop = 0.5;  // As a share of the eye's height.
  float raised = clamp((level + kFreeboard * thickness - onWater.y) / max(view.eye.y - onWater.y, 1e-3), -kHighestTop, kHighestTop);
  return view.eye.y > onWater.y ? mix(onWater, view.eye, raised) : onWater;
}

float metresOfPixel(float eyeDepth, vec3 toEye) {
  return eyeDepth / (view.focalPixels * view.upsampling) * inversesqrt(max(abs(toEye.y), 0.02));
}
