// What the field's two textures hold, in units of a full press.
//
// Marks: y is how far the lip would raise this spot, and x is how far it is cut down from there. Both are max-blended,
// and their difference is the depth: so a lip never fills a trench, and filtering and decay stay linear.
float depthOf(vec2 marks) { return marks.x - marks.y; }

// Shapes: xy is the gradient of the depth, per metre; z is the depth, and w the lip's height. Eight bits each are enough
// for shading, with the gradient squeezed so that they resolve the slope's angle evenly.
const float kGradientKnee = 5.0;
const float kMostStored = 2.0;  // Between decay passes, brushes write up to twice their strength.

vec4 encodeShape(vec2 gradient, float depth) {
  vec2 squeezed = gradient / (abs(gradient) + kGradientKnee);
  return vec4((squeezed * 127.0 + 128.0) / 255.0, max(depth, 0.0) / kMostStored, max(-depth, 0.0));
}

// The gradient in xy, and the depth in z: negative on a lip.
vec3 decodeShape(vec4 texel) {
  vec2 squeezed = (texel.xy * 255.0 - 128.0) / 127.0;
  return vec3(kGradientKnee * squeezed / max(1.0 - abs(squeezed), 0.01), texel.z * kMostStored - texel.w);
}
