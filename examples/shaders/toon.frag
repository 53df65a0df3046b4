#pragma option OUTLINE
#include "effects/toon/material/surface_pixel.glsl"
#include "examples/scene.glsl"
#include "params/toon_block.glsl"

uniform sampler2D uNoise;
uniform sampler2D uNoImage;  // Stands in for the ramps and the maps, which this example does not use.

in CoverEdge vEdge;
in ToonSurface vSurface;
in vec3 vLineColor;

out vec4 oColor;

void main() {
  const float kFullDetail = 1.0;
  const float kInTheSun = 1.0;  // There is no shadow map.
  CoverPixel cover = coverAtPixel(toon, vSurface, vEdge, gl_FrontFacing, kFullDetail, uNoise, uNoImage);
  vec3 color = toonColor(toon, afternoon(), vSurface, cover, camera.eye, kInTheSun, uNoImage, uNoImage, uNoImage);
  oColor = forDisplay(OUTLINE == 1 ? vLineColor : color);
}
