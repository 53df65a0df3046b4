// What the examples' shaders share: the camera that example::Window sets, an afternoon's light, and the display.
#include "common/lighting.glsl"

layout(std140) uniform Camera {
  mat4 clipFromWorld;
  vec3 eye;
  float seconds;
  vec2 size;  // Of the window, in pixels.
} camera;

// A low, warm sun to the right, under a clear blue sky, with no lamps.
Lighting afternoon() {
  Lighting lighting;
  lighting.sunDirection = normalize(vec3(0.92, 0.33, -0.2));
  lighting.seconds = camera.seconds;
  lighting.sunColor = vec3(1.5, 1.17, 0.62);
  lighting.hazeDensity = 0.002;
  lighting.skyAmbient = vec3(0.2, 0.34, 0.63);
  lighting.night = 0.0;
  lighting.groundAmbient = vec3(0.38, 0.41, 0.5);
  lighting.overcast = 0.0;
  lighting.zenith = vec3(0.05, 0.21, 0.64);
  lighting.horizon = vec3(0.61, 0.76, 0.94);
  lighting.sunGlow = vec3(1.35, 1.04, 0.74);
  lighting.nearAir = vec3(0.27, 0.52, 0.94);
  lighting.wind = vec2(0.0);
  for (int i = 0; i < kMaxLamps; ++i) lighting.lampPosition[i] = lighting.lampColor[i] = vec4(0.0);
  return lighting;
}

// Linear light to the display. What is brighter than the knee bends towards white.
vec4 forDisplay(vec3 color) {
  const float kKnee = 0.7;
  vec3 over = max(color - kKnee, 0.0);
  return vec4(pow(max(color - over, 0.0) + over / (1.0 + over / (1.0 - kKnee)), vec3(1.0 / 2.2)), 1.0);
}
