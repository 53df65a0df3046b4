// An object that is near enough to be lit at each pixel. With distance it fades to the light at its vertices.
#include "common/noise_texture.glsl"
#include "common/view.glsl"
#include "effects/toon/material/surface_pixel.glsl"
#include "render/meshes/params.glsl"
#include "render/meshes/sun.glsl"
#include "render/meshes/texture.glsl"

in CoverEdge vEdge;
in VertexLight vLight;
in ToonSurface vSurface;
in vec3 vInscatter;
in float vTransmittance;
in float vPerPixelShare;

uniform float uStillness;  // See render/stillness.hpp.

out vec4 oColor;

void main() {
  ToonParams params = paramsInUse();
  vec4 texel = partTexture(vSurface.uv);
  ToonSurface surface = vSurface;
  surface.albedo *= texel.rgb;
  CoverPixel cover = coverAtPixel(params, surface, vEdge, gl_FrontFacing, vPerPixelShare, uNoise, uGuideMap);
  float sun = sunAt(surface.position, cover.seenNormal);
  vec3 color = toonColor(params, light, surface, cover, view.eye, sun, uBaseMap, uRamp, uSnowRamp);
  color = color * vTransmittance + vInscatter;

  float facingChange = fwidth(vLight.facing);
  if (vPerPixelShare < 0.999) color = mix(vertexLitColor(params, vLight, cover.mask, facingChange), color, vPerPixelShare);
  oColor = vec4(color, uStillness);
  cutHoles(texel);
}
