// Fills a slot that a page has just claimed. Most start blank. A page that was coarsened starts with the marks that the
// coarser level kept for it. Those are read from the shapes, because this pass writes the marks.
#include "effects/snow/encoding.glsl"

uniform sampler2D uShapes;
flat in vec2 vFirstTexel;
flat in vec4 vValue;  // Where the slot's corner lies in uShapes; a texel's size there; a factor, or 0 for a blank page.
out vec2 oMarks;

void main() {
  oMarks = vec2(0.0);
  if (vValue.w == 0.0) return;
  vec2 slotCorner = floor(vValue.xy / kPageStride) * kPageStride;
  vec2 texel = vValue.xy + (gl_FragCoord.xy - vFirstTexel) * vValue.z;
  texel = clamp(texel, slotCorner + 1.5, slotCorner + kPageStride - 1.5);
  float depth = decodeShape(textureLod(uShapes, texel / vec2(textureSize(uShapes, 0)), 0.0)).z * vValue.w;
  oMarks = max(vec2(depth, -depth), 0.0);
}
