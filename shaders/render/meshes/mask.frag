// Shows the cover's mask, the weight behind it, or the normals.
#include "common/noise_texture.glsl"
#include "effects/toon/material/surface_pixel.glsl"
#include "render/meshes/params.glsl"
#include "render/meshes/texture.glsl"

in CoverEdge vEdge;
in ToonSurface vSurface;
in float vOpacity;
in float vPerPixelShare;

uniform int uShown;  // One of the choices of toon.view.

out vec4 oColor;

void main() {
  CoverPixel cover = coverAtPixel(paramsInUse(), vSurface, vEdge, gl_FrontFacing, vPerPixelShare, uNoise, uGuideMap);
  oColor = vec4(toonDebugColor(uShown, vSurface, cover), 1.0);
  cutHoles(partTexture(vSurface.uv, vOpacity));
}
