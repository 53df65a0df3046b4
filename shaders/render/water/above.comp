// Shades the pixels that see the surface from the air.
#pragma option REFRACTION 1 0
#include "common/tiles.glsl"
#include "effects/water/material/above.glsl"
#include "render/water/debug.glsl"

void shade(ivec2 place) {
  WaterFeatures features = featuresOfVariant(REFRACTION == 1);
  Screen screen = screenOfView();
  WaterPixel pixel = waterPixel(screen, (vec2(place) + 0.5) / view.size, texelFetch(uSurfaceDepth, place, 0).x);
  WaterSurface surface = waterSurface(water, features, wind, area, screen, pixel, uInteraction, uNormalMap, uNoise);
  vec4 color = waterFromAbove(water, features, light, wind, area, screen, pixel, surface, uSceneColor, uSceneDepth, uMirror, uInteraction,
                              uNormalMapBends, uNormalMapTwists, uNoise);
  if (DEBUG == 1) color.rgb = debugColor(surface, depthBehindWater(screen, pixel, uSceneDepth), color.a);
  imageStore(uColor, place, color);
}
