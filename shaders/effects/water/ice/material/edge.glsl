// Where the ice ends: in feathers where it grows, in lace where it rots, and in a sharp line where it has broken.
#include "effects/water/ice/material/pixel.glsl"

struct Crystals {
  float blade;  // 1 on a crystal's spine, falling to 0 at the tips of its barbs.
  float veins;  // Its spine and barbs, as thin lines.
  vec2 tilt;    // Each is a mirror at an angle of its own.
};

// There is one feather in each cell of a grid: a spine, with barbs at 60 degrees to it. `grid` is in cells, as is `blur`.
Crystals feather(vec2 grid, int seed, float blur) {
  const float kBarbsPerCell = 26.0;
  const float kBarbSweep = 0.58;
  const float kHalfLength = 0.5;
  vec3 random = hash3(ivec3(ivec2(floor(grid)), seed));
  vec2 spine = normalize(random.xy - 0.499);
  vec2 offset = fract(grid) - 0.5;
  float along = dot(offset, spine) / kHalfLength;
  float side = dot(offset, vec2(-spine.y, spine.x));
  float barb = (along * kHalfLength - kBarbSweep * abs(side)) * kBarbsPerCell + (side > 0.0 ? 0.0 : 0.4);
  float sharp = ramp(0.7, 0.2, blur * kBarbsPerCell);
  float onBarb = mix(0.5, abs(2.0 * fract(barb) - 1.0), sharp);
  float barbLength = mix(0.8, 0.55 + 0.45 * fract(floor(barb + 0.5) * 0.618 + random.x), sharp);
  float width = (0.03 + 0.2 * random.z * random.z) * (1.0 - along * along) * (1.0 - 0.6 * along) * barbLength * (0.45 + 0.55 * onBarb);
  float blade = saturate((width - abs(side)) / (max(width, 0.0) + blur));
  float inside = saturate((width - abs(side)) / blur);
  float onSpine = ramp(0.004 + blur, 0.0, abs(side)) * 0.008 / (0.004 + blur);
  return Crystals(blade, inside * max(min(onSpine, 1.0), 0.6 * onBarb * onBarb), (random.yz - 0.5) * inside);
}

// Feathers of several sizes, which cross.
Crystals crystalsAt(IcePixel pixel) {
  const int kLayers = 5;
  const float kLongest = 1.15;
  const float kShrink = 0.74;
  Crystals all = Crystals(0.0, 0.0, vec2(0.0));
  float size = kLongest;
  for (int i = 0; i < kLayers; ++i) {
    Crystals one = feather(turned(pixel.point, 0.9 * float(i) + 0.3) / size, i, pixel.metres / size);
    float shown = shownAt(pixel, 0.3 * size);
    all = Crystals(max(all.blade, one.blade * shown), max(all.veins, one.veins * shown), all.tilt + one.tilt * shown);
    size *= kShrink;
  }
  return all;
}

// How far a broken edge strays from its straight line, in metres.
float breakRoughness(sampler2D noise, vec2 point) {
  vec4 chips = noiseAt(noise, point * 3.1);
  return 0.035 * abs(chips.x) + 0.02 * abs(chips.w);
}

struct IceEdge {
  float cover;  // The share of the pixel that is ice.
  float rim;    // 1 at a growing or a melting edge, and 0 well inside it.
};

// Young ice is whole only where its thickness is over a threshold, and is a skin of loose crystals elsewhere. The threshold is
// lowest along each crystal, so they reach out first. `closesAt` is the thickness at which it is whole everywhere.
IceEdge iceEdge(IcePixel pixel, Crystals crystals, float closesAt, sampler2D noise) {
  const float kRotsThroughAt = 0.009;  // Metres.
  const float kSkinCover = 0.16;
  vec4 bays = noiseAt(noise, pixel.point * 0.7);
  vec4 lace = noiseAt(noise, pixel.point * 3.3 + 0.25 * bays.yz) * shownAt(pixel, 0.3);
  float rotten = ramp(0.0, 0.3, pixel.thaw);
  float byShore = ramp(0.3, 0.1, pixel.toShore) * step(1e-5, pixel.ice.thickness);
  float closed = max(square(pixel.ice.thickness / closesAt), byShore);
  float growing = closed - clamp(0.52 + 0.5 * bays.x + 0.2 * lace.x, 0.12, 0.86) * (1.0 - 0.94 * sqrt(crystals.blade));
  float rotting = pixel.ice.thickness / kRotsThroughAt - max(0.6 + 0.6 * bays.w + 0.7 * lace.w, 0.05);
  float over = mix(min(growing, 2.0), min(rotting, 2.0), rotten);
  float skin = kSkinCover * ramp(0.0, 0.3, closed) * (1.0 - rotten);
  float whole = saturate(0.5 + pixel.ice.toBreak / pixel.metres);
  float rim = ramp(0.42, 0.0, over) * mix(ramp(1.0, 0.75, closed), 1.0, rotten) * step(0.0, over);
  return IceEdge(max(saturate(over / (0.01 + pixel.metres)), skin) * whole, rim);
}

// How far down the face of a broken edge is drawn.
float shownFaceDepth(float thickness) { return min(0.03 + 1.3 * thickness, 0.2); }

// How much of that face the eye's ray meets. `footToBreak` is IcePoint.toBreak where the ray has gone down as far as the face does.
float brokenFace(IcePixel pixel, float footToBreak, sampler2D noise) {
  float top = pixel.ice.toBreak;
  if (top * footToBreak >= 0.0) return 0.0;
  float depth = top / (top - footToBreak);
  float ribs = noiseAt(noise, (pixel.point + pixel.slant * depth * shownFaceDepth(pixel.ice.thickness)) * 14.0).x * shownAt(pixel, 0.08);
  return saturate(0.72 + 0.3 * ribs) * ramp(1.0, 0.55, depth);
}
