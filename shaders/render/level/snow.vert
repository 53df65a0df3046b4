// Raises the snow on a level to its depth, and sinks its marks.
#include "common/view.glsl"
#include "effects/snow/field.glsl"
#include "effects/snow/pack/pack.glsl"
#include "render/level/constants.glsl"
#include "render/level/snow_pixel.glsl"
#include "render/terrain/lod.glsl"

// The members of render::SnowVertex.
layout(location = 0) in vec4 aPositionAndShare;
layout(location = 1) in vec2 aSlope;

uniform float uEdge;     // The longest edge in marked snow, for each metre from the eye.
uniform float uMarked;    // 1 if marks displace the mesh, and else 0.
uniform vec2 uThinning;  // Between these distances the snow loses its thickness, and lives on in faces.glsl.

out vec2 vSlope;
out float vShare;
out vec3 vBase;
out float vLift;

void main() {
  const float kClearance = 0.003;  // Metres between the floor of a full press and the level's own face.
  const float kTuck = 0.012;       // Metres that the snow's rim dips under that face.
  vec3 position = aPositionAndShare.xyz;
  float away = distance(position, view.eye);
  float edge = away * uEdge;
  float pressed = pressedDepth(snow, uFloorNoise, position.xz, depthAt(position.xz, levelFor(0.5 * edge)));
  pressed *= snow.flatFallback ? 0.0 : uMarked * ramp(kFlatEdge * snow.displacement, kFlatteningEdge * snow.displacement, edge);
  float depth = snow.displacement * levelSnowLeftAt(position, aSlope, aPositionAndShare.w, 0.0).depth;
  // The pack thins out with the snow, towards its rim.
  vLift = mix(driftsAt(position.xz).lift, packAt(position.xz).lift, uMarked) * ramp(0.0, kShareOfWholePack, aPositionAndShare.w);
  float piled = max(depth + vLift, 0.0);
  float sunk = pressed * min(piled, max(depth, snow.displacement));
  vSlope = aSlope;
  vShare = aPositionAndShare.w;
  vBase = position;
  position.y += mix(-kTuck, kClearance, ramp(0.0, 0.15, vShare)) + (piled - sunk) * ramp(uThinning.y, uThinning.x, away);
  gl_Position = view.clipFromWorld * vec4(position, 1.0);
}
