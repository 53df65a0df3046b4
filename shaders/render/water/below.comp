// Shades the pixels whose rays may start under water.
#include "common/tiles.glsl"
#include "effects/water/material/below.glsl"
#include "render/water/debug.glsl"

// Near the surface the mesh alone decides, which keeps the waterline sharp: a ray that never meets the mesh starts on
// the side where it ends.
bool startsUnderWater(vec3 ray, float surfaceDepth, float sceneDepth) {
  const float kNearSurface = 0.05;
  vec3 start = view.eye + ray * view.nearPlane;
  float clearance = start.y - surfaceHeight(start.xz);
  bool endsUnder = view.eye.y + ray.y * sceneDepth < body.level;
  return surfaceDepth != 0.0 ? surfaceDepth < 0.0 : abs(clearance) > kNearSurface ? clearance < 0.0 : endsUnder;
}

void shade(ivec2 place) {
  const float kFarthest = 5000.0;
  WaterFeatures features = featuresOfVariant(true);
  Screen screen = screenOfView();
  vec2 uv = (vec2(place) + 0.5) / view.size;
  float surfaceDepth = texelFetch(uSurfaceDepth, place, 0).x;
  float sceneDepth = min(eyeDepthAt(uSceneDepth, screen, uv), kFarthest);
  bool meetsSurface = surfaceDepth < 0.0;

  WaterPixel pixel = waterPixel(screen, uv, meetsSurface ? -surfaceDepth : sceneDepth);
  WaterSurface surface = waterSurface(water, features, wind, area, screen, pixel, uInteraction, uNormalMap, uNoise);
  surface.normal = normalFromBelow(water, wind, surface, uNormalMap);
  vec4 color = waterFromBelow(water, features, light, wind, area, screen, pixel, surface, meetsSurface, uSceneColor, uSceneDepth, uMirror,
                              uInteraction, uNormalMapBends, uNormalMapTwists, uNoise);
  if (DEBUG == 1 && meetsSurface) color.rgb = debugColor(surface, max(sceneDepth - pixel.eyeDepth, 0.0), color.a);
  imageStore(uColor, place, vec4(color.rgb, startsUnderWater(viewRay(uv), surfaceDepth, sceneDepth) ? color.a : -1.0));
}
