// What the field's two textures hold, in units of a full press.
#include "effects/snow/constants.glsl"

// The marks: y is how far the lip would raise this spot, and x is how far it is cut down from there. Both are
// max-blended, and their difference is the depth. So a lip never fills a trench, and filtering and decay stay linear.
float depthOf(vec2 marks) { return marks.x - marks.y; }

// The shapes: xy is the gradient of the depth, per metre; z is the depth; w is how much deeper the texel is than its
// neighbours. Eight bits each are enough for shading, with the gradient squeezed so that they resolve its angle evenly.
const float kGradientKnee = 5.0;
const vec4 kShapeZero = vec4(kZeroSlopeByte, kZeroSlopeByte, kZeroDepthByte, kZeroSlopeByte);
const vec4 kShapeSteps = vec4(127.0, 127.0, 100.0, 1000.0);  // Between decay passes, a stored depth can reach 2.

// By central differences. `around` has the depths one texel towards +X, +Z, -X and -Z.
vec4 shapeOf(float depth, vec4 around, float texel) {
  return vec4((around.xy - around.zw) / (2.0 * texel), depth, depth - dot(around, vec4(0.25)));
}

vec4 encodeShape(vec4 shape) {
  shape.xy /= abs(shape.xy) + kGradientKnee;
  return (shape * kShapeSteps + kShapeZero) / 255.0;
}

vec4 decodeShape(vec4 texel) {
  vec4 shape = (texel * 255.0 - kShapeZero) / kShapeSteps;
  return vec4(kGradientKnee * shape.xy / max(1.0 - abs(shape.xy), 0.01), shape.zw);
}
