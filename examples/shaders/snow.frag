// Lights the snow: from the field's slopes to a normal, from the depth to a colour, and from those to light.
#include "effects/snow/field.glsl"
#include "effects/snow/material/lighting.glsl"
#include "examples/scene.glsl"

uniform sampler2D uNoise;
in vec3 vPosition;  // The ground is level and sinks straight down, so X and Z are those that it had before.
out vec4 oColor;

// Only the walls of marks cast shadows here, so a few steps through the field, towards the sun, do for a shadow pass.
float sunReaching(vec2 point, vec3 toSun) {
  const int kSteps = 8;
  const float kStepLength = 0.035;
  const float kSoftness = 0.012;
  if (isBlank(atlasUv(point, 1.0))) return 1.0;
  float height = -depthOnLevel(point, 0.0) * snow.displacement;
  float clearance = 1.0;
  for (int i = 1; i <= kSteps; ++i) {
    vec3 along = toSun * (kStepLength * i);
    clearance = min(clearance, height + along.y + depthOnLevel(point + along.xz, 0.0) * snow.displacement);
  }
  return ramp(-kSoftness, kSoftness, clearance);
}

void main() {
  Lighting lighting = afternoon();
  vec2 point = vPosition.xz;
  vec3 toEye = normalize(camera.eye - vPosition);
  mat2 groundFromPixel = mat2(dFdx(point), dFdy(point));
  float pixel = 0.5 * (length(groundFromPixel[0]) + length(groundFromPixel[1]));
  SnowPoint at = SnowPoint(point, vec2(0.0), 1.0, markAt(point, levelFor(pixel)), pixel, distance(camera.eye, vPosition));

  // These four functions are in effects/snow/material/surface.glsl.
  SnowSlopes slopes = markSlopes(snow, at);
  slopes = addWindRelief(snow, uNoise, at, slopes);
  slopes = addGrain(snow, uNoise, at, slopes);
  SnowSurface surface = snowSurface(snow, at, slopes, vec3(1.0), vec3(1.0));

  float sunlit = sunOnSurface(surface, sunReaching(point, lighting.sunDirection));
  vec3 color = shadeSnow(snow, lighting, surface, toEye, sunlit);
  oColor = forDisplay(color + sparkle(snow, lighting, at, surface, groundFromPixel, toEye, sunlit));
}
