// The small relief of untouched snow, and its glints. They tilt the normal and never move the mesh. `pixel` is the
// metres that a pixel covers: each layer fades out before it could shimmer. `noise` is that of common/noise.glsl.
#include "common/math.glsl"
#include "common/noise.glsl"

struct WindRelief {
  vec2 slope;
  float mottle;  // About -1 to 1: broad patches for the colour to follow.
  float lee;     // How far the point is into the lee of a step.
};

// Scalloped steps across the wind. Each has a gentle back and a steep lee, and fades along its length in its own way.
// `phase` counts the steps, and `gradient` is its gradient. `along` runs along them, and `bias` makes more of them show.
WindRelief windSteps(sampler2D noise, float phase, vec2 gradient, float along, float bias, float pixel) {
  const float kRowSpacing = 5.37;  // Each step reads its own row of the noise.
  const float kEdge = 0.62;        // The share of a step that its back takes,
  const float kEdgeWander = 0.16;  // give or take this.
  const float kBackSlope = 0.03;
  const float kLeeSlope = 0.1;
  const float kLongestLee = 0.3;
  vec4 own = noiseAt(noise, vec2(along, kRowSpacing * floor(phase)));
  float height = ramp(-0.25, 0.55, own.x + bias);
  float pastEdge = fract(phase) - kEdge - kEdgeWander * own.w;
  float blur = 0.012 + 0.7 * pixel * length(gradient);
  float fallen = ramp(-blur, blur, pastEdge);
  float lee = fallen * ramp(0.02 + kLongestLee * height + blur, 0.0, pastEdge) * ramp(1.0, 0.9, fract(phase));
  float back = (1.0 - fallen) * ramp(0.0, 0.6, fract(phase));
  float shown = height * ramp(0.42, 0.14, blur);
  return WindRelief(gradient * (kBackSlope * back - kLeeSlope * lee) * shown, 0.0, lee * shown);
}

// Long, sharp-crested ridges along the wind, in patches, with steps across them.
WindRelief windRelief(sampler2D noise, vec2 point, float pixel, float eyeDistance) {
  // Each matrix stretches the noise along the wind. The noise's gradient times its matrix is the gradient on the ground.
  const mat2 kBroadFromGround = mat2(vec2(0.43, -0.12), vec2(0.19, 0.27));
  const mat2 kRidgesFromGround = mat2(vec2(2.3, -0.36), vec2(1.15, 0.74));
  const vec2 kDownwind = vec2(-0.6, 0.8);
  const float kRidgeHeight = 0.03;
  const float kCrestRounding = 0.009;
  const float kDriftHeight = 0.3;
  const float kSwellSlope = 0.11;
  const float kStepsPerMetre = 2.2;
  const float kStepBend = 1.9;
  vec4 broad = noiseAt(noise, kBroadFromGround * point);
  vec4 ridge = noiseAt(noise, kRidgesFromGround * point + vec2(0.9 * broad.x, 0.0));

  // Folding the noise about a level makes crests.
  float fold = -ridge.x * inversesqrt(ridge.x * ridge.x + kCrestRounding + 8.0 * pixel * pixel);
  float patches = 0.3 + 0.7 * ramp(-0.3, 0.5, broad.w + 0.6 * ridge.w);
  vec2 ridges = ridge.yz * kRidgesFromGround * (fold - 0.45) * kRidgeHeight * patches * ramp(0.4, 0.1, pixel);
  vec2 drifts = broad.yz * kBroadFromGround * kDriftHeight * square(ramp(0.4, 0.02, pixel));
  // From afar, long swells take over.
  vec2 swells = noiseAt(noise, 0.3 * kBroadFromGround * point.yx).yz * kSwellSlope * ramp(12.0, 45.0, eyeDistance) * ramp(4.0, 1.0, pixel);

  // Farther off only the highest steps show, or they would make a pattern.
  float bias = -0.6 * broad.w - 0.045 * max(eyeDistance - 8.0, 0.0);
  float phase = kStepsPerMetre * dot(point, kDownwind) + kStepBend * broad.x + 0.2 * ridge.x;
  vec2 phaseGradient = kStepsPerMetre * kDownwind + kStepBend * broad.yz * kBroadFromGround;
  WindRelief steps = windSteps(noise, phase, phaseGradient, dot(point, vec2(kDownwind.y, -kDownwind.x)), bias, pixel);

  float mottle = (broad.w + 0.25 * ridge.w) * ramp(0.9, 0.2, pixel);
  return WindRelief(ridges + swells + steps.slope + drifts, mottle, steps.lee);
}

// Pixels wider than these show no grain, and no glints.
const float kWidestGrainPixel = 0.08;
const float kWidestGlintPixel = 0.06;

// A crust, and finer grains on it. Each is turned, so that the two do not line up.
vec2 grainSlope(sampler2D noise, vec2 point, float pixel) {
  const mat2 kCrustTurn = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8));
  const mat2 kGrainTurn = mat2(vec2(0.93, -0.37), vec2(0.37, 0.93));
  const float kCrustsPerMetre = 17.0;
  const float kGrainsPerMetre = 150.0;
  const float kGrainSlope = 0.07;
  vec4 crust = noiseAt(noise, kCrustTurn * point * kCrustsPerMetre);
  vec4 grain = noiseAt(noise, kGrainTurn * point * kGrainsPerMetre + 0.5 * crust.xw);
  float crustSlope = 0.024 + 0.02 * crust.w;
  return crust.yz * kCrustTurn * crustSlope * ramp(kWidestGrainPixel, 0.015, pixel) + grain.xw * kGrainSlope * ramp(0.012, 0.0015, pixel);
}

// There is one crystal in each cell of a grid that is fixed to the ground. It flashes when its facet mirrors the sun.
float crystals(vec2 point, mat2 pixelFromGround, float octave, vec2 facetWanted) {
  const float kInverseSizeSquared = 0.45;  // In pixels.
  const float kSharpness = 26.0;
  float cell = exp2(octave);
  vec2 grid = point / cell;
  vec3 random = hash3(ivec3(ivec2(floor(grid)), int(octave)));
  vec2 offset = pixelFromGround * ((fract(grid) - 0.3 - 0.4 * random.xy) * cell);
  vec2 facet = fract(random.z * vec2(67.0, 4099.0)) * 2.0 - 1.0;
  vec2 miss = facet - facetWanted;
  return square(saturate(1.0 - kInverseSizeSquared * dot(offset, offset))) * square(saturate(1.0 - kSharpness * dot(miss, miss)));
}

// Sparse sparkles about a pixel wide. `tilt` is how far a facet must lean from the normal to mirror the sun. The grid
// coarsens with distance, by fading between octaves.
float glints(vec2 point, mat2 groundFromPixel, vec3 tilt) {
  const float kPixelsPerCell = 4.5;
  const float kSmallestCell = 0.004;
  vec2 across = groundFromPixel[0];
  vec2 up = groundFromPixel[1];
  float pixel = max(length(across), length(up));
  float octave = log2(max(pixel * kPixelsPerCell, kSmallestCell));
  mat2 pixelFromGround = mat2(vec2(up.y, -across.y), vec2(-up.x, across.x)) * (1.0 / max(abs(determinant(groundFromPixel)), 1e-14));
  vec2 wanted = tilt.xz * 0.9;
  float finer = crystals(point, pixelFromGround, floor(octave), wanted);
  float coarser = crystals(point, pixelFromGround, floor(octave) + 1.0, wanted);
  return mix(finer, coarser, fract(octave)) * ramp(0.075, 0.012, pixel);
}
