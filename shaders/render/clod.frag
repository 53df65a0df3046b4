// Shades a clod as a ball with an uneven outline.
#include "common/light.glsl"
#include "params/snow_block.glsl"

in vec2 vCorner;
flat in vec2 vTurnAndShape;
flat in mat3 vAxes;
flat in vec3 vSunlight;
flat in vec3 vLamplight;
out vec4 oColor;

void main() {
  const float kSunOnSnow = 0.6;
  float angle = atan(vCorner.y, vCorner.x + 1e-6) + vTurnAndShape.x;
  vec2 onBall = vCorner / (0.82 + 0.1 * sin(3.0 * angle) + 0.07 * sin(5.0 * angle + vTurnAndShape.y));
  float squared = dot(onBall, onBall);
  vec3 normal = vAxes * vec3(onBall, sqrt(max(1.0 - squared, 0.0)));
  float sunlit = kSunOnSnow * ramp(-0.15, 0.8, dot(normal, light.sunDirection));
  oColor = vec4(snow.color * (ambientLight(normal) + vSunlight * sunlit + vLamplight), 1.0) * ramp(1.0, 0.8, squared);
}
