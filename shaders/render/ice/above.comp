// Shades the fixed ice that is seen from the air. Alpha is the share of the pixel that it takes from the water.
#pragma option CURRENT
#include "common/tiles.glsl"
#include "render/ice/pixel.glsl"
#include "render/water/stream.glsl"

layout(r32f) uniform image2D uSurfaceDepths;  // Where the ice hides all the water, that need not be shaded.

// A stream freezes in layers, with air between them, and so looks older than it is. It is white along its shallow edges.
IcePixel onStream(IcePixel pixel, StreamPixel stream) {
  const float kDaysOlder = 5.0;
  const float kWidthOfDepth = 5.0;
  pixel.ice.age += kDaysOlder * stream.current.stream;
  pixel.toShore = mix(pixel.toShore, kWidthOfDepth * stream.toObject, stream.current.stream);
  return pixel;
}

// Ice that has frozen on a slope is in lumps and ledges.
vec2 slopeOnStream(IcePixel pixel, vec2 slope) {
  const float kLumpsPerMetre = 4.5;
  const float kMostLumpiness = 0.09;
  return slope + noiseAt(pixel.point * kLumpsPerMetre).yz * min(length(slope), kMostLumpiness) * shownAt(pixel, 1.0 / kLumpsPerMetre);
}

void shade(ivec2 place) {
  Screen screen = screenOfView();
  vec2 uv = (vec2(place) + 0.5) / view.size;
  StreamPixel stream = StreamPixel(Current(vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0), imageLoad(uSurfaceDepths, place).x, 1.0, 0.0, 0.0);
  if (CURRENT == 1) stream = streamPixel(screen, uv, stream.eyeDepth);
  SeenIce seen = seeIce(screen, inStream(waterPixel(screen, uv, stream.eyeDepth), stream, screen), place);
  IcePixel pixel = onStream(seen.pixel, stream);

  Crystals crystals = crystalsAt(pixel);
  IceEdge edge = iceEdge(pixel, crystals, closingThickness(stream.current.stream), uNoise);
  edge.cover *= stream.water;
  IceTop top = iceTop(ice, pixel, crystals, edge, uNoise);
  vec2 tilt = CURRENT == 1 ? slopeOnStream(pixel, stream.current.slope) * stream.current.stream : vec2(0.0);
  WaterSurface surface = stillSurface(seen.position, seen.toEye, pixel.metres, top.slope + tilt);
  if (CURRENT == 1) surface.current.image = streamImage(screen, seen.water, surface, stream.current.stream);
  vec3 snowLight = lightOfSnow(seen.position, seen.toEye, top.facets + tilt, seen.water.sun);
  vec3 color = iceFromAbove(ice, water, light, screen, seen.water, surface, pixel, top, snowLight, uSceneColor, uSceneDepth, uMirror, uNoise);

  float sunken = pixel.ice.toBreak < 0.0 ? seen.face * (1.0 - edge.cover) : 0.0;
  vec3 faceColor = applyHaze(faceOfIce(ice, light, pixel, seen.water.sun) * sqrt(water.shallowColor), seen.position - screen.eye);
  float cover = edge.cover + sunken;
  imageStore(uColor, place, vec4(mix(color, faceColor, sunken / max(cover, 1e-4)), cover));
  if (edge.cover >= 1.0) imageStore(uSurfaceDepths, place, vec4(0.0));
}
