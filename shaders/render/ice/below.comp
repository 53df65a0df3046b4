// Shades the fixed ice that is seen from the water. Alpha is the share of the pixel that it takes.
#include "common/tiles.glsl"
#include "effects/water/ice/material/below.glsl"
#include "render/ice/pixel.glsl"

void shade(ivec2 place) {
  Screen screen = screenOfView();
  SeenIce seen = seeIce(screen, waterPixel(screen, (vec2(place) + 0.5) / view.size, -texelFetch(uSurfaceDepth, place, 0).x), place);
  Crystals crystals = crystalsAt(seen.pixel);
  IceEdge edge = iceEdge(seen.pixel, crystals, closingThickness(0.0), uNoise);
  IceTop top = iceTop(ice, seen.pixel, crystals, edge, uNoise);
  vec3 color = iceUnderside(ice, water, light, seen.pixel, top, seen.toEye, seen.water.sun, uNoise);
  imageStore(uColor, place, vec4(seenUnderWater(water, light, color, seen.position - screen.eye, true), edge.cover));
}
