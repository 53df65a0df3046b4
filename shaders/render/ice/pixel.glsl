// Gathers the material's arguments for a pixel of fixed ice, for above.comp and below.comp.
#include "render/ice/light.glsl"
#include "render/ice/snow.glsl"
#include "render/water/pixel.glsl"

uniform sampler2D uIceMarks;  // Cracks and scratches, as the eye sees them: see marks.frag.

struct SeenIce {
  WaterPixel water;
  IcePixel pixel;
  vec3 position;
  vec3 toEye;
};

// The ice stands a little out of the water's surface.
SeenIce seeIce(Screen screen, WaterPixel surface, bool onBody) {
  const float kHighestTop = 0.5;  // As a share of the eye's height.
  vec3 ray = rayThrough(screen, surface.uv);
  SeenIce seen;
  seen.water = surface;
  seen.toEye = -normalize(ray);
  seen.position = screen.eye + ray * surface.eyeDepth;
  IcePoint ice = iceAt(seen.position.xz, onBody);
  float top = seen.water.level + kFreeboard * ice.thickness;
  float raised = clamp((top - seen.position.y) / max(screen.eye.y - seen.position.y, 1e-3), -kHighestTop, kHighestTop);
  if (ray.y < 0.0) seen.position = mix(seen.position, screen.eye, raised);
  seen.water.sun = sunOnIceAt(seen.position);

  vec2 point = seen.position.xz;
  float metres = metresOfPixel(surface.eyeDepth, seen.toEye);
  float depth = onBody ? snowOnIce(point, ice) : 0.0;
  depth -= sunkOnIce(depth, depthAt(point, levelFor(metres)));
  ice.toBreak -= breakRoughness(uNoise, point);
  vec2 marks = textureLod(uIceMarks, surface.uv, 0.0).xy;
  float toShore = max(min(seen.water.toShore, seen.water.toObject), 0.0);
  seen.pixel = IcePixel(ice, point, slantInIce(seen.toEye), metres, sheet.thaw, toShore, depth, marks.x, marks.y);
  return seen;
}
