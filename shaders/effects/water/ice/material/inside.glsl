// What is frozen into the ice. The eye's ray is followed down through it, so deep things slide under shallow ones as the eye moves.
#include "effects/water/ice/material/pixel.glsl"

// Air in the ice, which scatters light back.
struct Air {
  float amount;  // How much of the pixel it takes.
  float depth;   // Where it lies, from 0 at the top to 1 at the underside, times that amount.
};

// Adds air that lies behind all that there is so far.
Air withAirBehind(Air front, float amount, float depth) {
  float seen = amount * (1.0 - front.amount);
  return Air(front.amount + seen, front.depth + seen * depth);
}

// A flat bubble in each cell of a grid. Every layer has the same cells, so the bubbles from one spring of gas make a stack.
float bubbleAt(vec2 grid, int seed, float layer, float plenty, float blur) {
  const float kLargest = 0.3;
  vec3 random = hash3(ivec3(ivec2(floor(grid)), seed));
  vec3 own = fract(random * (37.0 + 61.0 * layer));
  float radius = kLargest * saturate(2.0 * (plenty - random.z)) * (0.25 + 0.75 * own.z);
  float fromMiddle = length(fract(grid) - 0.5 - 0.24 * (random.xy - 0.5) - 0.14 * (own.xy - 0.5));
  float disc = saturate((radius - fromMiddle) / blur + 0.5) * saturate(radius / blur);
  return disc * (0.5 + 0.4 * ramp(0.55 * radius, radius, fromMiddle));
}

Air withBubbles(IceParams ice, IcePixel pixel, Air air, sampler2D noise) {
  const int kLayers = 4;
  const float kStackSpacing = 0.42;
  const float kSpeckSpacing = 0.075;
  const float kWobble = 0.012;
  vec4 beds = noiseAt(noise, pixel.point * 0.31 + 11.0);
  float amount = ice.bubbles * ramp(0.003, 0.03, pixel.ice.thickness);
  float stacks = amount * saturate(0.17 + 1.0 * beds.x);
  float specks = amount * saturate(0.2 + 0.8 * beds.w + 0.5 * beds.x);
  for (int i = 0; i < kLayers; ++i) {
    float depth = (float(i) + 0.5) / float(kLayers);
    vec2 point = pixel.point + pixel.slant * depth * 0.55 * shownThickness(pixel.ice.thickness);
    vec2 wobble = kWobble * noiseAt(noise, point * 7.0 + float(i)).xw;
    float large = bubbleAt(turned(point + wobble, 0.5) / kStackSpacing, 7, float(i), stacks, pixel.metres / kStackSpacing);
    float speck = bubbleAt(turned(point, float(i) + 0.2) / kSpeckSpacing, 8 + i, 0.0, 0.7 * specks, pixel.metres / kSpeckSpacing);
    air = withAirBehind(air, max(large, speck * shownAt(pixel, kSpeckSpacing)), depth);
  }
  return air;
}

// Three triangle waves, which make a line run straight and then turn sharply. It stays between -0.5 and 0.5.
float zigzag(float along, vec3 phases) {
  vec3 waves = abs(fract(along * vec3(0.21, 0.83, 3.7) * (0.7 + 0.6 * phases.yzx) + phases) - 0.5) - 0.25;
  return dot(waves, vec3(1.4, 0.17, 0.03));
}

// One family of cracks that run roughly side by side, `spacing` metres apart. Each is an upright sheet, which the ray meets at some
// depth or misses. Gives the line that it makes on the top, how much of the sheet shows, and that depth.
vec3 crackFamily(IcePixel pixel, sampler2D noise, int seed, float spacing, float deepest, float plenty) {
  const float kHalfWidth = 0.003;
  float angle = 1.94 * float(seed) + 0.4;
  vec2 top = turned(pixel.point, angle);
  vec2 bottom = top + turned(pixel.slant, angle) * deepest;
  float line = floor(top.y / spacing);
  vec3 random = hash3(ivec3(int(line), seed, 3));
  float fromTop = top.y - spacing * (line + 0.5 + zigzag(top.x / spacing, random));
  float fromBottom = bottom.y - spacing * (line + 0.5 + zigzag(bottom.x / spacing, random));
  float crossed = fromTop - fromBottom;
  float depth = fromTop / (crossed < 0.0 ? min(crossed, -1e-4) : max(crossed, 1e-4));
  float along = mix(top.x, bottom.x, saturate(depth));

  // A crack grows shallower towards its ends. Its foot is scalloped, and its face is ribbed.
  float reach = saturate(2.5 * (noiseAt(noise, vec2(0.3 * along / spacing, 31.0 * random.x)).x + plenty));
  vec4 scallops = noiseAt(noise, vec2(1.3 * along + 0.35 * depth, 17.0 * random.y + 0.3 * depth));
  float ribs = noiseAt(noise, vec2(31.0 * along + 7.0 * depth * scallops.w, 0.6 * depth)).x * shownAt(pixel, 0.04);
  float foot = reach * (0.66 + 0.75 * scallops.x + 0.12 * ribs);
  float blur = pixel.metres / (abs(crossed) + 1e-4);
  float sheet = saturate(depth / blur + 0.5) * saturate((min(foot, 1.0) - depth) / (blur + 0.03) + 0.5) * saturate(foot / blur);
  float width = kHalfWidth + 0.7 * pixel.metres;
  float onTop = ramp(width, 0.0, abs(fromTop)) * sqrt(kHalfWidth / width) * saturate(3.0 * reach);
  return vec3(onTop, sheet * saturate(0.3 + 0.5 * scallops.w * abs(scallops.w) + 0.25 * scallops.x + 0.22 * ribs + 0.3 * ramp(0.7 * foot, foot, depth)) * saturate(6.0 * reach), saturate(depth));
}

// The cracks that cold nights have made. Thick ice has a few long, deep ones, and more that are short and shallow.
Air withCracks(IceParams ice, IcePixel pixel, Air air, sampler2D noise) {
  const int kFamilies = 6;
  const float kWidestSpacing = 6.3;
  const float kShrink = 0.66;
  float plenty = 0.75 * sqrt(ice.cracks) * ramp(0.0, 0.07, pixel.ice.thickness) - 0.6;
  float strength = min(4.0 * ice.cracks, 1.0) * ramp(0.008, 0.025, pixel.ice.thickness);
  float spacing = kWidestSpacing;
  float share = 1.0;
  for (int i = 0; i < kFamilies; ++i) {
    vec3 crack = crackFamily(pixel, noise, i, spacing, share * shownThickness(pixel.ice.thickness), plenty + 0.45 * (share - 0.65));
    float shown = strength * shownAt(pixel, 0.25 * spacing);
    air = withAirBehind(withAirBehind(air, crack.x * shown * sqrt(share), 0.0), crack.y * shown, crack.z);
    spacing *= kShrink;
    share *= 0.66;
  }
  return air;
}

// All the air that the pixel sees, with the cracks that a load has made in front.
Air airInIce(IceParams ice, IcePixel pixel, sampler2D noise) {
  Air air = withAirBehind(Air(0.0, 0.0), pixel.crack, 1.0 - pixel.crack);
  return withBubbles(ice, pixel, withCracks(ice, pixel, air, noise), noise);
}
