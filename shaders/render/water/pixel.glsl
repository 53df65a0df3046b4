// Gathers the material's arguments from the frame's inputs, for above.comp and below.comp.
#pragma option RAIN
#pragma option FOAM 1 0
#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "render/meshes/roofs.glsl"
#include "common/shadow.glsl"
#include "common/view.glsl"
#include "effects/water/material/surface.glsl"
#include "params/water_block.glsl"
#include "render/water/lift.glsl"
#include "render/water/screen.glsl"
#include "render/water/waterlines.glsl"

uniform sampler2D uSurfaceDepth;  // See render/water/mesh.frag.
uniform sampler2D uNormalMap;
uniform sampler2D uNormalMapBends;
uniform sampler2D uNormalMapTwists;

WaterFeatures featuresOfVariant(bool refraction) { return WaterFeatures(LOW == 0, RAIN == 1, FOAM == 1, refraction); }

WaterPixel waterPixel(Screen screen, vec2 uv, float eyeDepth) {
  vec3 position = screen.eye + rayThrough(screen, uv) * eyeDepth;
  bool sheltered = false;
  if (RAIN == 1) sheltered = underRoof(position + vec3(0.0, body.lift, 0.0));
  WaterPixel pixel = WaterPixel(uv, eyeDepth, body.level, quickSunShadow(position, vec3(0.0)), sheltered, 1.0, kNothingNear, -1.0, 1.0);

  vec2 mapUv = areaUv(area, position.xz);
  vec3 mapped = textureLod(uWaterlines, mapUv, 0.0).xyz;
  if (all(lessThan(abs(mapUv - 0.5), vec2(0.5)))) {
    pixel.bedDepth = mapped.z;
    pixel.openWater = 1.0 - mapped.x;
    pixel.toObject = mapped.x > 0.0 ? pixel.openWater * waterlines.reach : kNothingNear;
    pixel.toShore = mapped.y < 1.0 ? (mapped.y - kDryShare) * shoreSpan(area) : kNothingNear;
  }
  return pixel;
}
