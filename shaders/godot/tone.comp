// Tones Godot's picture in place, as render/tone.comp does Thaw's. It stays linear, as Godot encodes it afterwards.
#include "render/grading.glsl"
#include "render/tone.glsl"

layout(local_size_x = 8, local_size_y = 8) in;

layout(rgba16f) uniform image2D uPicture;
uniform vec3 uWhiteGains;
uniform float uExposure;
uniform float uVignette;
uniform float uContrast;
uniform float uSaturation;

void main() {
  ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
  if (any(greaterThanEqual(pixel, imageSize(uPicture)))) return;
  vec4 texel = imageLoad(uPicture, pixel);
  vec3 color = max(texel.rgb, 0.0) * exposureAt((vec2(pixel) + 0.5) / vec2(imageSize(uPicture)), uExposure, uVignette);
  color = toneMap(gradeLight(color, uWhiteGains, uSaturation));
  if (uContrast != 1.0) color = linearFromSrgbFit(withContrast(srgbFromLinear(color), uContrast));
  imageStore(uPicture, pixel, vec4(color, texel.a));
}
