// The material's arguments for a pixel of fixed ice, for above.comp and below.comp.
#include "render/ice/light.glsl"
#include "render/water/pixel.glsl"

uniform sampler2D uGathered;  // By gather.comp.
uniform sampler2D uIceMarks;  // Cracks and scratches, as the eye sees them: see marks.frag.
uniform float uThaw;
uniform float uSheetThickness;

struct SeenIce {
  WaterPixel water;
  IcePixel pixel;
  vec3 position;
  vec3 toEye;
  float face;  // See brokenFace().
};

SeenIce seeIce(Screen screen, WaterPixel surface, ivec2 place) {
  GatheredIce found = unpackGathered(texelFetch(uGathered, place, 0));
  vec3 ray = rayThrough(screen, surface.uv);
  SeenIce seen;
  seen.water = surface;
  seen.toEye = -normalize(ray);
  seen.position = onTopOfIce(screen.eye + ray * surface.eyeDepth, surface.level, found.ice.thickness);
  seen.water.sun = sunOnIceAt(seen.position);
  seen.face = found.face;

  vec2 marks = textureLod(uIceMarks, surface.uv, 0.0).xy;
  float toShore = max(min(surface.toShore, surface.toObject), 0.0);
  seen.pixel = IcePixel(found.ice, seen.position.xz, slantInIce(seen.toEye), metresOfPixel(surface.eyeDepth, seen.toEye), uThaw, toShore,
                        found.snow, max(marks.x, found.face), marks.y);
  return seen;
}

// See iceEdge(). A young sheet is whole where it is as thick as its oldest part. `stream` is 1 on a stream or a puddle.
float closingThickness(float stream) {
  const vec2 kOnBodies = vec2(0.0005, 0.011);  // Metres: the least and the most.
  const float kOnStreams = 0.004;
  return mix(clamp(uSheetThickness, kOnBodies.x, kOnBodies.y), kOnStreams, stream);
}
