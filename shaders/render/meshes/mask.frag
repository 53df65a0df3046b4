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
  vec3 normal = normalize(mix(vSurface.normal, vSurface.snowNormal, cover.mask) + 1e-6);
  float grey = uShown == kToonViewWeight ? max(vSurface.weight, 0.0) : cover.mask;
  oColor = vec4(uShown == kToonViewNormals ? normal * 0.5 + 0.5 : vec3(grey), 1.0);
  cutHoles(partTexture(vSurface.uv, vOpacity));
}
