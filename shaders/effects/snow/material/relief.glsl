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

// Fine ripples across the wind, each with a steeper lee. `phase` counts them, and `gradient` is its gradient.
vec2 rippleSlope(float phase, vec2 gradient, float pixel) {
  const float kSlope = 0.1;
  float along = 2.0 * fract(phase) - 1.0;
  float spacing = inversesqrt(dot(gradient, gradient));
  float arch = 1.0 - along * along;
  return gradient * (spacing * kSlope * (0.41 - square(square(arch))) * ramp(0.45 * spacing, 0.15 * spacing, pixel));
}

// Most snow lies in calm sheets, which the wind only ripples. Between them are long tracts where it has carved
// sharp-crested ridges, with steps across them.
WindRelief windRelief(sampler2D noise, vec2 point, float pixel, float eyeDistance) {
  // Each matrix stretches the noise along the wind. The noise's gradient times its matrix is the gradient on the ground.
  const mat2 kTractsFromGround = mat2(vec2(0.052, -0.011), vec2(0.039, 0.015));
  const mat2 kBroadFromGround = mat2(vec2(0.43, -0.12), vec2(0.19, 0.27));
  const mat2 kRidgesFromGround = mat2(vec2(2.3, -0.36), vec2(1.15, 0.74));
  const vec2 kDownwind = vec2(-0.6, 0.8);
  const float kSwellHeight = 0.6;
  const float kRidgeHeight = 0.024;
  const float kCrestRounding = 0.009;
  const float kDriftHeight = 0.15;
  const float kStepsPerMetre = 2.2;
  const float kStepBend = 1.9;
  const float kRipplesPerStep = 2.7;
  vec4 tract = noiseAt(noise, kTractsFromGround * point + vec2(3.0, 9.0));
  vec4 broad = noiseAt(noise, kBroadFromGround * point);
  vec4 ridge = noiseAt(noise, kRidgesFromGround * point + vec2(0.9 * broad.x, 0.0));
  // What is a drift at the feet would be a blotch from afar, so distance calms the snow too.
  float carved = ramp(-0.35, 0.55, tract.w + 0.6 * broad.w + 0.3 * ridge.w);
  float close = 1.0 / (1.0 + square(eyeDistance / 14.0));

  // Folding the noise about a level makes crests.
  float fold = -ridge.x * inversesqrt(ridge.x * ridge.x + kCrestRounding + 8.0 * pixel * pixel);
  vec2 ridges = ridge.yz * kRidgesFromGround * (fold - 0.45) * kRidgeHeight * mix(0.3 * close, 0.4 + 0.6 * close, carved) * ramp(0.4, 0.1, pixel);
  vec2 drifts = broad.yz * kBroadFromGround * kDriftHeight * close + tract.yz * kTractsFromGround * kSwellHeight * ramp(12.0, 3.0, pixel);

  // Farther off only the highest steps show, or they would make a pattern.
  float bias = 0.7 * carved - 0.5 - 0.4 * broad.w - 0.06 * max(eyeDistance - 6.0, 0.0);
  float phase = kStepsPerMetre * dot(point, kDownwind) + kStepBend * broad.x + 0.2 * ridge.x;
  vec2 phaseGradient = kStepsPerMetre * kDownwind + kStepBend * broad.yz * kBroadFromGround;
  WindRelief steps = windSteps(noise, phase, phaseGradient, dot(point, vec2(kDownwind.y, -kDownwind.x)), bias, pixel);
  float ripplePhase = kRipplesPerStep * (phase - 0.6 * kStepBend * broad.x) + 0.5 * ridge.w;
  vec2 ripples = rippleSlope(ripplePhase, kRipplesPerStep * kStepsPerMetre * kDownwind, pixel) * (1.0 - carved) * saturate(0.7 + 1.5 * ridge.x);

  float mottle = (broad.w + 0.25 * ridge.w) * ramp(0.9, 0.2, pixel);
  return WindRelief(ridges + drifts + steps.slope + ripples, mottle, steps.lee);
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
