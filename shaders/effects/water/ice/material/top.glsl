// What lies on the ice, and how its top is shaped.
#include "effects/water/ice/material/edge.glsl"

// About -1 to 1: the streaks in which the wind leaves snow and frost.
float windStreaks(sampler2D noise, vec2 point, float pixelMetres) {
  const mat2 kStreaksFromGround = mat2(vec2(0.8, -0.17), vec2(0.6, 0.23));
  vec4 broad = noiseAt(noise, kStreaksFromGround * point * 0.9);
  vec4 wisps = noiseAt(noise, kStreaksFromGround * point * vec2(6.1, 3.7) + 0.7 * broad.xw);
  float grain = noiseAt(noise, point * 23.0 + wisps.xw).x;
  return broad.x * ramp(1.5, 0.4, pixelMetres) + 0.42 * wisps.x * ramp(0.22, 0.05, pixelMetres) + 0.16 * grain * ramp(0.05, 0.012, pixelMetres);
}

// Above 0 where snow that is on average `depth` metres deep hides the ice. Thin snow lies in streaks.
float snowOverIce(float depth, float streaks) {
  const float kHidesAt = 0.011;
  return depth / kHidesAt - 1.0 + 1.1 * clamp(streaks, -0.9, 0.6);
}

struct IceTop {
  float white;  // How much of the pixel is frost, snow or crushed ice.
  float milk;   // How cloudy the ice itself is.
  float wet;
  vec2 slope;
  vec2 facets;  // The slope of what is too small to bend a reflection, but catches the sun.
};

IceTop iceTop(IceParams ice, IcePixel pixel, Crystals crystals, IceEdge edge, sampler2D noise) {
  const float kHalfFrostedDays = 9.0;
  vec4 patches = noiseAt(noise, pixel.point * 0.19 + 5.0) * shownAt(pixel, 6.0);
  vec4 mottle = noiseAt(noise, pixel.point * 1.15 + 0.3 * patches.yz) * shownAt(pixel, 1.0);
  vec4 pits = noiseAt(noise, pixel.point * 9.0 + 0.4 * mottle.yz) * shownAt(pixel, 0.12);
  vec4 grain = noiseAt(noise, turned(pixel.point, 1.0) * 41.0) * shownAt(pixel, 0.04);
  float streaks = windStreaks(noise, pixel.point, pixel.metres);
  float old = ice.frost * pixel.ice.age / (pixel.ice.age + kHalfFrostedDays);
  float cold = 1.0 - ramp(0.0, 0.5, pixel.thaw);

  // 1. Frost spreads with age, from the shore and in patches. It takes hold on the crystals first.
  float byShore = min(ice.frost, 1.0) * square(saturate(1.0 - pixel.toShore / 0.58));
  float frosted = 1.1 * old - 0.66 + 0.7 * patches.x + 0.45 * streaks + (1.0 + 0.2 * old - 0.6 * patches.x) * byShore;
  float bloom = ramp(-0.25, 0.6, frosted);
  float ferns = crystals.veins * ramp(-0.3, 0.1, frosted);
  float frost = (0.3 * bloom * (1.0 + 0.3 * grain.x + 0.25 * pits.x) + 0.42 * ferns + 0.55 * ramp(0.3, 0.75, frosted + 0.4 * streaks)) * min(8.0 * ice.frost, 1.0);

  // 2. New ice shows its crystals, most of all at its edge. A broken edge is white with crushed ice.
  float young = ramp(0.03, 0.002, pixel.ice.thickness);
  float fringe = crystals.veins * (0.14 * young + 0.6 * edge.rim) + 0.2 * square(edge.rim) + 0.4 * square(square(square(edge.rim)));
  float crushed = ramp(0.03 + 0.03 * pits.x + pixel.metres, 0.0, pixel.ice.toBreak) * 0.03 / (0.03 + pixel.metres);

  // 3. Rotten ice is cloudy and pitted, and meltwater stands in its hollows. Water also washes over a broken edge.
  float pools = ramp(0.0, 0.06 + pixel.metres, 0.6 * pixel.thaw - 0.8 - 0.7 * mottle.x - 0.6 * patches.w - 0.12 * pits.x) * saturate(5.0 * pixel.thaw);
  float washed = ramp(0.13 + 0.12 * mottle.w, 0.07 + 0.1 * mottle.w, pixel.ice.toBreak);
  float wet = max(pools, 0.8 * washed);
  float rot = ramp(0.0, 0.7, pixel.thaw) * saturate(0.62 + 0.35 * mottle.x + 0.4 * patches.w + 0.1 * pits.w + 0.07 * grain.w + 0.3 * edge.rim);

  // 4. Snow that is too thin to have a shape.
  float dust = ramp(-1.1, 0.25, snowOverIce(pixel.snow, streaks)) * saturate(pixel.snow / 0.003);

  IceTop top;
  top.white = saturate(max((frost * mix(0.25, 1.0, cold) + 0.45 * rot * rot * rot) * (1.0 - wet) + fringe * cold + 0.6 * crushed + 0.55 * pixel.scratch, 0.92 * dust * dust));
  top.milk = saturate(0.5 * old * old * max(0.8 + 1.1 * patches.x + 0.35 * mottle.w, 0.0) + 0.85 * rot + 0.2 * young * (0.3 + edge.rim)) * (1.0 - 0.5 * wet);
  top.wet = wet;
  top.slope = (0.004 * mottle.yz + (0.0006 + 0.004 * old + 0.03 * rot) * pits.yz + (0.006 + 0.03 * young) * crystals.tilt * cold) * (1.0 - wet);
  top.facets = (0.012 * pits.yz + 0.05 * grain.yz * saturate(3.0 * top.white)) * (1.0 - wet);
  return top;
}
