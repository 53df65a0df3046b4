// A rectangle of pixels, at the depth of a plane just over the water, so that the depth test spares what hides it.
#include "common/view.glsl"
#include "water/body.glsl"

uniform vec4 uPixels;  // Origin and size.
uniform bool uImmersed;

void main() {
  int corner = gl_VertexID < 3 ? gl_VertexID : gl_VertexID - 2;
  vec2 uv = (uPixels.xy + vec2(corner & 1, corner >> 1) * uPixels.zw) / view.size;
  float height = view.eye.y - body.level - body.lift;
  float depth = uImmersed || height < 0.2 ? 1.0 : -view.nearPlane * viewRay(uv).y / height;
  gl_Position = vec4(uv * 2.0 - 1.0, depth, 1.0);
}
