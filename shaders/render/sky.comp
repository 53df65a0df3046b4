// The sky behind everything.
#pragma option PANORAMA
#include "common/light.glsl"
#include "common/noise_texture.glsl"
#include "common/tiles.glsl"
#include "common/view.glsl"
#include "params/sky_block.glsl"
#include "render/sky.glsl"

uniform sampler2D uPanorama;
uniform sampler2D uPuffs;

void shade(ivec2 pixel) {
  vec3 direction = normalize(viewRay((vec2(pixel) + 0.5) / view.size));
  vec3 color;
  if (PANORAMA == 1) {
    color = panoramaColor(uPanorama, direction, radians(sky.panoramaTurn), 1.0 / (view.focalPixels * view.upsampling));
    color = hazyPanorama(light, color * sky.panoramaStrength, direction, sky.haze - 1.0);
  } else {
    // A reflection, which has a clip plane, has too few pixels for stars.
    float starlight = view.clipPlane.y == 0.0 ? light.night : 0.0;
    color = builtInSky(light, uNoise, uPuffs, direction, sky.clouds, starlight, view.focalPixels);
  }
  imageStore(uColor, pixel, vec4(sky.backdrop ? vec3(0.3, 0.37, 0.48) : behindSnowfall(light, color, direction), 1.0));
}
