// Thaw's light, from what a graph knows. Haze and lamps are left to the render pipeline.
#include "common/lighting.glsl"

// `sky`, `equator` and `ground` are the three colours of Shader Graph's Ambient node.
Lighting graphLighting(vec3 toSun, vec3 sunColor, vec3 sky, vec3 equator, vec3 ground, float seconds) {
  Lighting lighting;
  lighting.sunDirection = normalize(toSun);
  lighting.seconds = seconds;
  lighting.sunColor = sunColor;
  lighting.hazeDensity = 0.0;
  lighting.skyAmbient = sky;
  lighting.night = 0.0;
  lighting.groundAmbient = ground;
  lighting.overcast = 0.0;
  lighting.zenith = sky;
  lighting.horizon = equator;
  lighting.sunGlow = equator;
  lighting.nearAir = equator;
  lighting.wind = vec2(0.0);
  for (int i = 0; i < kMaxLamps; ++i) {
    lighting.lampPosition[i] = vec4(0.0);
    lighting.lampColor[i] = vec4(0.0);
  }
  return lighting;
}
