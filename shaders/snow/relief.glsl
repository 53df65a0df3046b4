// The untouched snow's small relief and its glints. `pixel` is the metres that a pixel covers; each layer fades out
// before it could shimmer.
#include "common/math.glsl"
#include "common/noise.glsl"

// The slope of one layer of noise, stretched by `frame`.
vec2 layerSlope(mat2 frame, vec4 noise) { return noise.yz * frame; }

// Long, sharp-crested ridges across the wind, in patches. Returns their slope, and in z a mottling for the colour.
vec3 windRidges(vec2 point, float pixel) {
  const mat2 kBroad = mat2(0.41, -0.13, 0.23, 0.25);
  const mat2 kRidges = mat2(2.75, -0.42, 1.55, 0.72);
  vec4 broad = noiseAt(kBroad * point);
  vec4 ridge = noiseAt(kRidges * point + vec2(1.1 * broad.x, 0.8 * broad.w));
  // Folding the noise about a level makes crests, steeper on the lee side.
  float folded = ridge.x - 0.15;
  float fold = -folded * inversesqrt(folded * folded + 0.004 + 6.0 * pixel * pixel);
  float patches = 0.25 + 0.75 * smoothstep(-0.35, 0.45, broad.w);
  vec2 slope = layerSlope(kRidges, ridge) * (fold - 0.35) * 0.017 * patches * ramp(0.35, 0.08, pixel);
  return vec3(slope + layerSlope(kBroad, broad) * 0.1 * ramp(2.5, 0.6, pixel), broad.w * ramp(2.5, 0.6, pixel));
}

vec2 grainSlope(vec2 point, float pixel) {
  const mat2 kTurn = mat2(0.8, 0.6, -0.6, 0.8);
  vec4 crust = noiseAt(kTurn * point * 13.0);
  vec4 grain = noiseAt(point * 71.0 + 3.0 * crust.xw);
  return layerSlope(kTurn, crust) * 0.022 * ramp(0.09, 0.02, pixel) + grain.yz * 0.04 * ramp(0.018, 0.004, pixel);
}

// One crystal in each cell of a grid fixed to the ground. It flashes when its facet mirrors the sun.
float crystals(vec2 point, mat2 pixelFromGround, float octave, vec2 facetWanted) {
  float cell = exp2(octave);
  vec2 grid = point / cell;
  vec3 random = hash3(ivec3(floor(grid), octave));
  vec2 offset = pixelFromGround * ((fract(grid) - 0.3 - 0.4 * random.xy) * cell);
  vec2 facet = fract(random.z * vec2(67.0, 4099.0)) * 2.0 - 1.0;
  vec2 miss = facet - facetWanted;
  return square(saturate(1.0 - 0.45 * dot(offset, offset))) * square(saturate(1.0 - 9.0 * dot(miss, miss)));
}

// Sparse sparkles about a pixel wide. The grid coarsens with distance, by fading between octaves.
float glints(vec2 point, mat2 groundFromPixel, vec3 halfway) {
  float pixel = max(length(groundFromPixel[0]), length(groundFromPixel[1]));
  float octave = log2(max(pixel * 4.5, 0.004));
  float area = determinant(groundFromPixel);
  mat2 pixelFromGround = mat2(groundFromPixel[1][1], -groundFromPixel[0][1], -groundFromPixel[1][0], groundFromPixel[0][0]) / max(abs(area), 1e-14);
  vec2 wanted = halfway.xz * 0.9;
  return mix(crystals(point, pixelFromGround, floor(octave), wanted), crystals(point, pixelFromGround, floor(octave) + 1.0, wanted),
             fract(octave)) * ramp(0.2, 0.03, pixel);
}
