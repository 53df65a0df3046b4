// Shades the pixels that see the surface from the air.
#pragma option REFRACTION 1 0
#pragma option CURRENT
#include "common/tiles.glsl"
#include "effects/water/material/above.glsl"
#include "render/water/debug.glsl"
#include "render/water/stream.glsl"

void shade(ivec2 place) {
  WaterFeatures features = featuresOfVariant(REFRACTION == 1);
  Screen screen = screenOfView();
  vec2 uv = (vec2(place) + 0.5) / view.size;
  float meshDepth = texelFetch(uSurfaceDepth, place, 0).x;
  StreamPixel stream;
  if (CURRENT == 1) stream = streamPixel(screen, uv, meshDepth);
  WaterPixel pixel = waterPixel(screen, uv, CURRENT == 1 ? stream.eyeDepth : meshDepth);
  if (CURRENT == 1) pixel = inStream(pixel, stream, screen);
  WaterSurface surface = waterSurface(water, features, wind, area, screen, pixel, uInteraction, uNormalMap, uNoise);
  if (CURRENT == 1) {
    surface = withCurrent(water, wind, surface, stream.current, uNoise);
    surface.current.image = streamImage(screen, pixel, surface, stream.current.stream);
  }
  vec4 color = waterFromAbove(water, features, light, wind, area, screen, pixel, surface, uSceneColor, uSceneDepth, uMirror, uInteraction,
                              uNormalMapBends, uNormalMapTwists, uNoise);
  if (CURRENT == 1) color = withWetBand(color, stream, place);
  if (DEBUG == 1) color.rgb = debugColor(surface, depthBehindWater(screen, pixel, uSceneDepth), color.a);
  imageStore(uColor, place, color);
}
