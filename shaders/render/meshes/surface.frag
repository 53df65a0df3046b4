// An object that is near enough to be lit at each pixel. With distance it fades to the light at its vertices.
#pragma option LEVEL
#include "common/noise_texture.glsl"
#include "common/view.glsl"
#include "effects/toon/material/surface_pixel.glsl"
#include "render/level/faces.glsl"
#include "render/meshes/params.glsl"
#include "render/meshes/stillness.glsl"
#include "render/meshes/sun.glsl"
#include "render/meshes/texture.glsl"
#include "render/meshes/wet.glsl"

in CoverEdge vEdge;
in VertexLight vLight;
in ToonSurface vSurface;
in float vOpacity;
in vec2 vWet;
in vec3 vInscatter;
in float vTransmittance;
in float vPerPixelShare;

uniform vec3 uEmissive;
uniform sampler2D uEmissiveTexture;
uniform bool uBlended;      // If so, the colour is premultiplied by alpha,
uniform vec2 uHeightRange;  // and only what lies between these heights is drawn.

out vec4 oColor;

void main() {
  ToonParams params = paramsInUse();
  vec4 texel = partTexture(vSurface.uv, vOpacity);
  ToonSurface surface = vSurface;
  surface.albedo *= texel.rgb;
  CoverPixel cover = coverAtPixel(params, surface, vEdge, gl_FrontFacing, vPerPixelShare, uNoise, uGuideMap);
  float sun = sunAt(surface.position, cover.seenNormal);
  float wet = wetShare(vWet, cover.noise.w);
  surface.albedo = wetAlbedo(surface.albedo, wet);
  vec3 color = toonColor(params, light, surface, cover, view.eye, sun, uBaseMap, uRamp, uSnowRamp);
  if (wet > 0.0) color += wetGloss(light, cover.baseNormal, normalize(view.eye - surface.position), sun) * (wet * (1.0 - cover.mask));
  if (EXTRAS == 1) color += uEmissive * texture(uEmissiveTexture, surface.uv).rgb * (1.0 - cover.mask);
  color = color * vTransmittance + vInscatter;

  float facingChange = fwidth(vLight.facing);
  if (vPerPixelShare < 0.999) color = mix(vertexLitColor(params, vLight, cover.mask, facingChange), color, vPerPixelShare);
  oColor = vec4(color, stillness());
  if (LEVEL == 1 && !(TEXTURE == 2 && uBlended)) oColor = underSnow(oColor, surface.position, surface.normal);
  if (TEXTURE == 2 && uBlended) {
    float alpha = alphaUnderCover(texel.a, cover.mask);
    oColor = vec4(color * alpha, alpha);
    if (surface.position.y < uHeightRange.x || surface.position.y >= uHeightRange.y) discard;
  }
  cutHoles(texel);
}
