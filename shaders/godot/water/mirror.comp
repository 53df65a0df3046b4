// Lays a picture that was taken up through a square of the surface where the main camera sees that square: see water/mirror.gd.
#include "common/per_pixel.glsl"

layout(rgba16f) uniform restrict writeonly image2D uMirror;
uniform sampler2D uPicture;
uniform mat4 uSquareFromScreen;  // A homography, in its first three rows and columns.
uniform vec4 uLeftOut;           // The least and the greatest uv of the part that a finer picture fills.
uniform bool uWidest;            // The picture's edge also fills all that lies beyond the square.

void main() {
  ivec2 pixel = thisPixel();
  vec3 place = mat3(uSquareFromScreen) * vec3((vec2(pixel) + 0.5) / vec2(imageSize(uMirror)), 1.0);
  vec2 uv = place.xy / max(place.z, 1e-9);
  bool leftOut = all(greaterThan(uv, uLeftOut.xy)) && all(lessThan(uv, uLeftOut.zw));
  if (uWidest ? leftOut : uv != clamp(uv, 0.0, 1.0)) return;
  imageStore(uMirror, pixel, vec4(textureLod(uPicture, clamp(uv, 0.0, 1.0), 0.0).rgb, 1.0));
}
