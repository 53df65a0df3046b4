// What the current changes about a pixel of water, for above.comp.
#include "effects/water/flow/textures.glsl"
#include "effects/water/material/above.glsl"
#include "effects/water/material/current.glsl"
#include "render/water/flow_lift.glsl"
#include "render/water/pixel.glsl"

uniform vec4 uBodyPixels;  // The first, and past the last. The mirrored scene is drawn only a little way beyond them.

struct StreamPixel {
  Current current;
  float eyeDepth;  // Of the water, which at its edge lies under the mesh.
  float water;     // How much of the pixel is water,
  float wet;       // and how wet the rest is.
  float toObject;
};

// `meshDepth` is the eye depth of the flow's mesh, or of a body's.
StreamPixel streamPixel(Screen screen, vec2 uv, float meshDepth) {
  const float kEdgeMetres = 0.008;
  const float kRaggedness = 0.07;
  const float kRaggedPerMetre = 3.1;
  vec3 ray = rayThrough(screen, uv);
  vec2 point = screen.eye.xz + ray.xz * meshDepth;
  FlowTexel flow = flowAt(point);
  float stream = saturate(flow.own / max(flow.cover, 1e-3));

  // The scene's own depth gives the edge where the ground rises out of the water, and the cover gives it on level ground.
  float descent = max(dot(ray.xz, flow.slope) - ray.y, 0.02);
  float behind = max(eyeDepthAt(uSceneDepth, screen, uv) - meshDepth, 0.0);
  float underMesh = behind * descent;
  float lift = wetBandLift(flow.cover) * stream;
  float cover = flow.cover + kRaggedness * noiseAt(point * kRaggedPerMetre).x * saturate(6.0 * flow.cover);
  float blur = 0.04 + 1.5 * meshDepth / screen.focalPixels;
  float inside = max(ramp(0.0, kEdgeMetres, underMesh - lift), ramp(0.75, 0.95, flow.cover)) * ramp(0.3 - blur, 0.3 + blur, cover);
  float wet = ramp(0.0, kEdgeMetres, underMesh) * ramp(0.04, 0.2, cover);

  // Something stands in the water where the scene is much nearer under the surface than the bed is.
  const float kThinnestCollared = 0.03;
  float toObject = max(underMesh - lift, 0.0) * max(1.0, 4.0 * kThinnestCollared / max(flow.depth, 1e-3) - 1.0);
  return StreamPixel(Current(flow.velocity, flow.slope, flow.depth, flow.foam, stream), meshDepth + min(lift / descent, behind) * 0.99,
                     mix(1.0, inside, stream), wet * stream, toObject);
}

// The map of the waterlines knows only of bodies.
WaterPixel inStream(WaterPixel pixel, StreamPixel stream, Screen screen) {
  if (stream.current.stream == 0.0) return pixel;
  pixel.level = screen.eye.y + rayThrough(screen, pixel.uv).y * pixel.eyeDepth;
  pixel.bedDepth = mix(pixel.bedDepth, min(stream.current.depth, 1.0), stream.current.stream);
  // In thin water the ground's own bumps come near the surface, and would each get a collar.
  pixel.toObject = stream.toObject + 0.1 * ramp(0.05, 0.015, stream.current.depth);
  return pixel;
}

// A stream takes the mirrored scene of the body that it runs into, where it is near that body's level.
vec4 streamImage(Screen screen, WaterPixel pixel, WaterSurface surface, float stream) {
  const float kFarthestFromLevel = 0.3;
  vec2 place = pixel.uv * screen.size;
  vec2 outside = max(uBodyPixels.xy - place, place - uBodyPixels.zw) * (4.0 * float(kBendsPerPicture) / screen.size.y);
  float mirrored = ramp(1.0, 0.0, max(outside.x, outside.y)) * ramp(kFarthestFromLevel, 0.05, abs(pixel.level - body.level));
  float share = stream * (screen.mirrored ? 1.0 - mirrored : 1.0);
  return LOW > 0 ? vec4(skyColor(light, reflectedRay(surface)), share)
                 : vec4(screenReflection(light, screen, pixel, surface, uSceneColor, uSceneDepth), share);
}

// Lays the shaded water over the wet band beside it.
vec4 withWetBand(vec4 shaded, StreamPixel stream, ivec2 place) {
  return mix(vec4(texelFetch(uSceneColor, place, 0).rgb * (1.0 - kWetLoss * stream.wet), 0.0), shaded, stream.water);
}
