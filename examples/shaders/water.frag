// Gathers the water material's arguments, and calls it.
#include "effects/water/interaction.glsl"
#include "effects/water/material/above.glsl"
#include "effects/water/wind.glsl"
#include "examples/water_pool.glsl"
#include "params/water_block.glsl"

uniform sampler2D uSceneColor;
uniform sampler2D uSceneDepth;
uniform sampler2D uNormalMap;
uniform sampler2D uNormalMapBends;
uniform sampler2D uNormalMapTwists;
uniform sampler2D uNoise;

in float vEyeDepth;
out vec4 oColor;

void main() {
  WaterFeatures features = WaterFeatures(true, false, true, true);  // Detail, no rain, foam, refraction.

  Screen screen;
  screen.clipFromWorld = camera.clipFromWorld;
  screen.rayFromUv = rayFromUv();
  screen.eye = camera.eye;
  screen.forward = screen.rayFromUv * vec3(0.5, 0.5, 1.0);
  screen.size = camera.size;
  screen.focalPixels = camera.size.y / length(screen.rayFromUv[1]);
  screen.nearPlane = nearPlane();
  screen.depthOffset = 0.0;
  screen.halfDepth = false;
  screen.mirrored = false;  // The water then reflects only the sky, and never reads its mirror.

  WaterPixel pixel;
  pixel.uv = gl_FragCoord.xy / camera.size;
  pixel.eyeDepth = vEyeDepth;
  pixel.level = 0.0;
  pixel.sun = 1.0;
  pixel.sheltered = false;
  pixel.bedDepth = pool.depth;
  pixel.toShore = kNothingNear;
  pixel.toObject = -1.0;  // Contact foam then comes from the depth difference, as in the tutorial.
  pixel.openWater = 1.0;

  WaterSurface surface = waterSurface(water, features, wind, area, screen, pixel, uInteraction, uNormalMap, uNoise);
  oColor = forDisplay(waterFromAbove(water, features, afternoon(), wind, area, screen, pixel, surface, uSceneColor, uSceneDepth, uSceneColor,
                                     uInteraction, uNormalMapBends, uNormalMapTwists, uNoise).rgb);
}
