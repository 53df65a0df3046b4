// The share of a wave that survives a step, over one body.
#include "common/math.glsl"
#include "render/water/body.glsl"
#include "render/water/area.glsl"

uniform sampler2D uSolid;

in vec2 vUv;
out float oOpenness;

void main() {
  vec2 point = areaPoint(vUv);
  float depth = body.level - bedAt(point).height;
  vec2 inset = body.extent - abs(point - body.centre);
  vec2 areaInset = min(vUv, 1.0 - vUv) / area.inverseSide;
  float edge = min(min(inset.x, inset.y), min(areaInset.x, areaInset.y));
  // The transform is periodic, so open water must swallow its waves before they come round again.
  float sponge = body.open * square(saturate(1.0 - edge * area.inverseSide / 0.09));
  float shallows = 1.0 - saturate(depth / 0.15);
  bool wet = depth > 0.0 && edge > area.texel && texelFetch(uSolid, ivec2(gl_FragCoord.xy), 0).x < 0.5;
  oOpenness = wet ? 1.0 - 0.12 * sponge - 0.01 * shallows : 0.0;
}
