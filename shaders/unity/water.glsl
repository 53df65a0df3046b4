// The water's material, for Custom Function nodes. Positions and directions are in the world. `Interaction` comes from
// ThawWaveResolve in waves.glsl, and covers `Side` metres round the world X and Z `Centre`. A black texture is calm water.
#include "effects/water/material/above.glsl"
#include "effects/water/material/below.glsl"
#include "effects/water/ripples.glsl"
#include "effects/water/source_constants.glsl"
#include "params/water_block.glsl"
#include "params/weather_block.glsl"
#include "unity/light.glsl"

InteractionArea areaRound(sampler2D interaction, vec2 centre, float side) {
  return InteractionArea(centre - 0.5 * side, 1.0 / side, side / float(textureSize(interaction, 0).x), vec4(1.0), vec4(0.0));
}

Wind tunedWind(float seconds) {
  float force = water.windWaves * weather.windSpeed / (weather.windSpeed + kHalfForceSpeed);
  float heading = radians(weather.windDirection);
  return Wind(vec2(sin(heading), cos(heading)), kHighestSwell * force, kSteepestRipples * force, seconds, weather.rain, 1.0);
}

// The three textures of the scrolling normal map. Draw each once, into a linear, repeating texture of 256 or 512 texels a
// side. `Image` is read only if the package has water.normal_map.png.
void ThawWaterRipples_float(vec2 UV, sampler2D Image, out vec4 Slopes, out vec4 Bends, out vec4 Twists) {
  // In Unity an image's top lies towards +Z, and in Thaw towards -Z.
  const vec4 kMirror = vec4(1.0, -1.0, 0.0, 0.0);
  Slopes = 0.5 + (water.normalMapGiven ? imagePart(Image, 0, UV) * kMirror : ripplePart(0, UV));
  Bends = 0.5 + (water.normalMapGiven ? imagePart(Image, 1, UV) * kMirror : ripplePart(1, UV));
  Twists = 0.5 + (water.normalMapGiven ? imagePart(Image, 2, UV) * -kMirror : ripplePart(2, UV));
}

// For the vertex stage: lifts the calm surface by its waves and its swell.
void ThawWaterLift_float(vec3 Position, sampler2D Interaction, vec2 Centre, float Side, float Time, out vec3 Lifted) {
  float waves = disturbanceAt(Interaction, areaRound(Interaction, Centre, Side), Position.xz).height;
  Lifted = Position + vec3(0.0, waves + swellAt(tunedWind(Time), Position.xz).x, 0.0);
}

// A perspective camera whose depth is reversed, as it is on Direct3D, Metal and Vulkan.
Screen screenOf(vec3 eye, vec3 right, vec3 up, vec3 forward, float fieldOfView, vec2 clipPlanes, vec2 size) {
  vec2 span = 2.0 * tan(0.5 * radians(fieldOfView)) * vec2(size.x / size.y, 1.0);  // Of the picture, 1 m from the eye.
  vec4 clipX = vec4(right, -dot(right, eye)) * (2.0 / span.x);
  vec4 clipY = vec4(up, -dot(up, eye)) * (2.0 / span.y);
  Screen screen;
  screen.clipFromWorld = transpose(mat4(clipX, clipY, vec4(0.0), vec4(forward, -dot(forward, eye))));
  screen.rayFromUv = mat3(right * span.x, up * span.y, forward - 0.5 * (right * span.x + up * span.y));
  screen.eye = eye;
  screen.forward = forward;
  screen.size = size;
  screen.focalPixels = size.y / span.y;
  screen.depthOffset = clipPlanes.x / (clipPlanes.y - clipPlanes.x);
  screen.nearPlane = screen.depthOffset * clipPlanes.y;
  screen.halfDepth = false;
  screen.mirrored = false;  // The water then reflects the sky alone.
  return screen;
}

// For the fragment stage of a transparent Unlit graph with an alpha of 1. From under `Level`, it gives the underside.
// `Depth` is the metres of water. `Right`, `Up` and `Forward` are the camera's axes, `FieldOfView` is its vertical one in
// degrees, and `ClipPlanes` its near and far distances. `SceneColor` is _CameraOpaqueTexture, not downsampled, and
// `SceneDepth` is _CameraDepthTexture. `Sunlit` is 1 in the sun and 0 in shadow. `Noise` is Textures/noise.png.
void ThawWaterColor_float(vec3 Position, float Level, float Depth, sampler2D Interaction, vec2 Centre, float Side, float Time, vec3 Eye, vec3 Right,
                          vec3 Up, vec3 Forward, float FieldOfView, vec2 ClipPlanes, sampler2D SceneColor, sampler2D SceneDepth, vec3 ToSun,
                          vec3 SunColor, float Sunlit, vec3 Sky, vec3 Equator, sampler2D Slopes, sampler2D Bends, sampler2D Twists,
                          sampler2D Noise, out vec3 Color, out float Foam) {
  WaterFeatures features = WaterFeatures(true, weather.rain > 0.0, true, true);
  Lighting lighting = graphLighting(ToSun, SunColor, Sky, Equator, Sky, Time);
  Wind wind = tunedWind(Time);
  InteractionArea area = areaRound(Interaction, Centre, Side);
  Screen screen = screenOf(Eye, Right, Up, Forward, FieldOfView, ClipPlanes, vec2(textureSize(SceneDepth, 0)));
  // With no waterlines to measure to, contact foam comes from the depth difference, as in the tutorial.
  WaterPixel pixel = WaterPixel(screenUv(screen, Position), dot(Position - Eye, Forward), Level, Sunlit, false, Depth, kNothingNear, -1.0, 1.0);

  WaterSurface surface = waterSurface(water, features, wind, area, screen, pixel, Interaction, Slopes, Noise);
  vec4 shaded;
  if (Eye.y >= Level) {
    shaded = waterFromAbove(water, features, lighting, wind, area, screen, pixel, surface, SceneColor, SceneDepth, SceneColor, Interaction, Bends,
                            Twists, Noise);
  } else {
    surface.normal = normalFromBelow(water, wind, surface, Slopes);
    shaded = waterFromBelow(water, features, lighting, wind, area, screen, pixel, surface, true, SceneColor, SceneDepth, SceneColor, Interaction,
                            Bends, Twists, Noise);
  }
  Color = shaded.rgb;
  Foam = shaded.a;
}
