// The untouched snow's small relief and its glints. `pixel` is the metres that a pixel covers; each layer fades out
// before it could shimmer.
#include "common/math.glsl"
#include "common/noise_texture.glsl"

// Scalloped steps across the wind, each with a gentle back and a steep lee, and each fading along its length in its own
// way. `phase` counts them, and `gradient` is its own. Returns their slope, and in z how far into a lee the point is.
vec3 windSteps(float phase, vec2 gradient, float along, float strength, float pixel) {
  vec4 own = noiseAt(vec2(along, 5.37 * floor(phase)));
  float height = ramp(-0.25, 0.55, own.x + strength);
  float past = fract(phase) - 0.62 - 0.16 * own.w;
  float blur = 0.012 + 0.7 * pixel * length(gradient);
  float fallen = ramp(-blur, blur, past);
  float lee = fallen * ramp(0.02 + 0.3 * height + blur, 0.0, past) * ramp(1.0, 0.9, fract(phase));
  float back = (1.0 - fallen) * ramp(0.0, 0.6, fract(phase));
  return vec3(gradient * (0.03 * back - 0.1 * lee), lee) * height * ramp(0.42, 0.14, blur);
}

// Long, sharp-crested ridges along the wind, in patches, and steps across it. Returns their slope; in z a mottling for
// the colour; and in w how far into a step's lee the point is. A gradient times its frame is the gradient on the ground.
vec4 windRelief(vec2 point, float pixel, float distance) {
  const mat2 kBroad = mat2(0.43, -0.12, 0.19, 0.27);
  const mat2 kRidges = mat2(2.3, -0.36, 1.15, 0.74);
  const vec2 kDownwind = vec2(-0.6, 0.8);
  vec4 broad = noiseAt(kBroad * point);
  vec4 ridge = noiseAt(kRidges * point + vec2(0.9 * broad.x, 0.0));
  // Folding the noise about a level makes crests, which fade along their length.
  float fold = -ridge.x * inversesqrt(ridge.x * ridge.x + 0.009 + 8.0 * pixel * pixel);
  float patches = 0.3 + 0.7 * ramp(-0.3, 0.5, broad.w + 0.6 * ridge.w);
  vec2 slope = ridge.yz * kRidges * (fold - 0.45) * 0.03 * patches * ramp(0.4, 0.1, pixel);
  // From afar, long swells take over.
  slope += noiseAt(0.3 * kBroad * point.yx).yz * 0.11 * ramp(12.0, 45.0, distance) * ramp(4.0, 1.0, pixel);
  float near = square(ramp(0.4, 0.02, pixel));
  // Farther off only the highest steps show, or they would make a pattern.
  vec3 steps = windSteps(2.2 * dot(point, kDownwind) + 1.9 * broad.x + 0.2 * ridge.x, 2.2 * kDownwind + 1.9 * broad.yz * kBroad,
                         dot(point, vec2(kDownwind.y, -kDownwind.x)), -0.6 * broad.w - 0.045 * max(distance - 8.0, 0.0), pixel);
  return vec4(slope + steps.xy + broad.yz * kBroad * 0.3 * near, (broad.w + 0.25 * ridge.w) * ramp(0.9, 0.2, pixel), steps.z);
}

vec2 grainSlope(vec2 point, float pixel) {
  const mat2 kTurn = mat2(0.8, 0.6, -0.6, 0.8);
  const mat2 kFineTurn = mat2(0.93, -0.37, 0.37, 0.93);
  vec4 crust = noiseAt(kTurn * point * 17.0);
  vec4 grain = noiseAt(kFineTurn * point * 150.0 + 0.5 * crust.xw);
  return crust.yz * kTurn * (0.024 + 0.02 * crust.w) * ramp(0.08, 0.015, pixel) + grain.xw * 0.07 * ramp(0.012, 0.0015, pixel);
}

// One crystal in each cell of a grid fixed to the ground. It flashes when its facet mirrors the sun.
float crystals(vec2 point, mat2 pixelFromGround, float octave, vec2 facetWanted) {
  float cell = exp2(octave);
  vec2 grid = point / cell;
  vec3 random = hash3(ivec3(floor(grid), octave));
  vec2 offset = pixelFromGround * ((fract(grid) - 0.3 - 0.4 * random.xy) * cell);
  vec2 facet = fract(random.z * vec2(67.0, 4099.0)) * 2.0 - 1.0;
  vec2 miss = facet - facetWanted;
  return square(saturate(1.0 - 0.45 * dot(offset, offset))) * square(saturate(1.0 - 26.0 * dot(miss, miss)));
}

// Sparse sparkles about a pixel wide. The grid coarsens with distance, by fading between octaves.
float glints(vec2 point, mat2 groundFromPixel, vec3 halfway) {
  float pixel = max(length(groundFromPixel[0]), length(groundFromPixel[1]));
  float octave = log2(max(pixel * 4.5, 0.004));
  float area = determinant(groundFromPixel);
  mat2 pixelFromGround = mat2(groundFromPixel[1][1], -groundFromPixel[0][1], -groundFromPixel[1][0], groundFromPixel[0][0]) / max(abs(area), 1e-14);
  vec2 wanted = halfway.xz * 0.9;
  return mix(crystals(point, pixelFromGround, floor(octave), wanted), crystals(point, pixelFromGround, floor(octave) + 1.0, wanted),
             fract(octave)) * ramp(0.075, 0.012, pixel);
}
