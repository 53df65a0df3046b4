// Looks up the fixed ice and its snow for each listed pixel. With the shading, that would be more uniform blocks than one
// program may have.
#include "common/noise_texture.glsl"
#include "common/tiles.glsl"
#include "effects/water/flow/textures.glsl"
#include "effects/water/ice/material/edge.glsl"
#include "render/ice/gathered.glsl"
#include "render/ice/snow.glsl"

uniform sampler2D uSurfaceDepth;  // See render/water/mesh.frag.

void shade(ivec2 place) {
  float eyeDepth = abs(texelFetch(uSurfaceDepth, place, 0).x);
  vec3 ray = viewRay((vec2(place) + 0.5) / view.size);
  vec3 toEye = -normalize(ray);
  vec3 onWater = view.eye + ray * eyeDepth;
  FlowTexel flow = flowAt(onWater.xz);
  bool onBody = flow.own <= 0.5 * flow.cover;
  IcePoint ice = iceAt(onWater.xz, onBody);

  vec2 point = onTopOfIce(onWater, onBody ? sheet.level : onWater.y, ice.thickness).xz;
  float metres = metresOfPixel(eyeDepth, toEye);
  float depth = onBody ? snowOnIce(point, ice) : 0.0;
  depth -= sunkOnIce(depth, depthAt(point, levelFor(metres)));
  ice.toBreak -= breakRoughness(uNoise, point);

  IcePixel pixel = IcePixel(ice, point, slantInIce(toEye), metres, sheet.thaw, 0.0, depth, 0.0, 0.0);
  vec2 foot = point + pixel.slant * shownFaceDepth(max(ice.thickness, sheet.thickness));
  float face = brokenFace(pixel, iceAt(foot, onBody).toBreak - breakRoughness(uNoise, foot), uNoise);
  imageStore(uColor, place, packGathered(GatheredIce(ice, depth, face)));
}
