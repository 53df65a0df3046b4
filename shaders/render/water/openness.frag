// The share of a wave that survives a step, over one body.
#include "render/water/area.glsl"
#include "render/water/body.glsl"

uniform sampler2D uSolid;
uniform bool uFollows;  // The area follows the camera, so the water may go on beyond its edge.

in vec2 vUv;
out float oOpenness;

const float kSpongeShare = 0.09;  // Of the area's side.
const float kSpongeLoss = 0.12;
const float kShallowMetres = 0.15;
const float kShallowLoss = 0.01;

void main() {
  vec2 point = areaPoint(vUv);
  float depth = body.level - bedAt(point).height;
  bool boundless = uFollows && body.open > 0.0;
  vec2 inset = min(vUv, 1.0 - vUv) / area.inverseSide;
  if (!uFollows) inset = min(inset, body.extent - abs(point - body.centre));
  float edge = min(inset.x, inset.y);
  // The transform is periodic, so where no shore stops the waves, they must be swallowed before they come round again.
  float sponge = uFollows || body.open > 0.0 ? square(saturate(1.0 - edge * area.inverseSide / kSpongeShare)) : 0.0;
  float shallows = 1.0 - saturate(depth / kShallowMetres);
  bool solid = texelFetch(uSolid, ivec2(gl_FragCoord.xy), 0).x > 0.5;
  bool wet = depth > 0.0 && edge > area.texel && (boundless || insideOutline(point)) && !solid;
  oOpenness = wet ? 1.0 - kSpongeLoss * sponge - kShallowLoss * shallows : 0.0;
}
