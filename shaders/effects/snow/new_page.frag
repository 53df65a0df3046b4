// Fills a slot that a page has just claimed. Most start blank. A page that was coarsened starts with the marks that the
// coarser level kept for it. Those are read from the shapes, because this pass writes the marks.
#include "effects/snow/encoding.glsl"

uniform sampler2D uShapes;
in vec2 vSourceTexel;
flat in vec2 vSourceSlotCorner;
flat in float vGain;
out vec2 oMarks;

void main() {
  oMarks = vec2(0.0);
  if (vGain == 0.0) return;
  // The outermost texels of a slot have no shape.
  vec2 texel = clamp(vSourceTexel, vSourceSlotCorner + 1.5, vSourceSlotCorner + kPageStride - 1.5);
  float depth = decodeShape(textureLod(uShapes, texel / vec2(textureSize(uShapes, 0)), 0.0)).z * vGain;
  oMarks = max(vec2(depth, -depth), 0.0);
}
