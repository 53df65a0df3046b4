// The cover's mask at a fragment of effects/toon/surface.vert.
#include "effects/toon/cover.glsl"

// x is the weight over the threshold, and y is 0 if the object has no cover at all. z is the base's N·L.
// w is the share of the light that is worked out for each pixel.
in vec4 vMarginPresenceFacingDetail;

// A smoothstep about 0, widened to a pixel where it would be narrower.
float edgeMask(float margin) {
  float halfWidth = toon.maskStep ? 1e-7 : edgeHalfWidth();
  if (toon.maskAntialiasing) halfWidth = max(halfWidth, min(0.7 * fwidth(margin), 0.18));
  float t = saturate(0.5 + 0.5 * margin / halfWidth);
  return t * t * (3.0 - 2.0 * t);
}

float coverMask(float margin) { return edgeMask(margin) * saturate(vMarginPresenceFacingDetail.y) * float(gl_FrontFacing); }
