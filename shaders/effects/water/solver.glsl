// The maths of the wave solver, as pure functions: see waves.comp for how a step uses them.
#include "common/math.glsl"

// A vec2 is a complex number here.
vec2 times(vec2 a, vec2 b) { return vec2(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x); }
vec2 conjugate(vec2 z) { return vec2(z.x, -z.y); }

// The error function as a tanh, good to 4e-4.
float erfApprox(float x) { return tanh(clamp(x * (1.1284 + 0.1009 * x * x), -9.0, 9.0)); }

// One source's share of its height and of its foam at a point: a bell, exp(-4 r²), averaged over its path. `axes` are
// the rows of the matrix to a space where its oval is a unit circle and its path runs along X. `path` is the path's
// middle, its length in that space, and the bell's rings, or -1 for a crater.
vec2 sourceAt(vec2 point, vec4 axes, vec4 path) {
  const float kQuarterRootPi = 0.4431;
  vec2 p = 2.0 * (point - path.xy) * mat2(axes.xy, axes.zw);
  float reach = max(path.z, 0.02);
  float bell = exp(-p.y * p.y) * (erfApprox(p.x + reach) - erfApprox(p.x - reach)) * kQuarterRootPi / reach;
  return bell * vec2(path.w < 0.0 ? 1.0 - dot(p, p) : cos(path.w * length(p)), 1.0);
}

// What a step of `seconds` multiplies a mode of `k` radians a metre by: a turn at its own frequency, and damping.
vec2 modeTurn(float k, float texel, float seconds, float damping, float depth) {
  const float kTensionOverDensity = 7.3e-5;
  const float kViscosity = 4e-4;     // In m²/s: far above water's, standing in for the film that calms a pond.
  const float kFinestDamping = 6.0;  // In 1/s.
  float frequency = sqrt((kGravity * k + kTensionOverDensity * k * k * k) * tanh(min(k * depth, 9.0)));
  float nyquistShare = k * texel / kPi;  // Waves that the grid barely holds would show as a pattern.
  float loss = damping + kViscosity * k * k + kFinestDamping * square(square(square(nyquistShare)));
  float angle = -frequency * seconds;
  return vec2(cos(angle), sin(angle)) * exp(-loss * seconds);
}

// The transform turns every wave as if over one depth. The shallows are a phase screen between its steps, as in the
// split-step method of Tappert (1977). It is true for waves that are this long in deep water, and near enough for others.
const float kShoalingWavelength = 1.0;

// The radians a metre of those waves over a bed `depth` metres down, by the fit of Fenton and McKee (1990).
float shoalingWavenumber(float depth) {
  const float kThinnest = 0.02;
  float deep = 2.0 * kPi / kShoalingWavelength;
  return deep / pow(tanh(min(pow(deep * max(depth, kThinnest), 0.75), 9.0)), 2.0 / 3.0);
}

// How many times too fast the transform, made for `solverDepth`, would turn those waves where the water is `depth` deep.
float shoaling(float depth, float solverDepth) {
  vec2 k = vec2(shoalingWavenumber(depth), shoalingWavenumber(solverDepth));
  vec2 squares = k * tanh(min(k * solverDepth, 9.0));
  return sqrt(squares.x / squares.y);
}

// What a step multiplies the field by, to take that excess back. A wave then keeps its frequency by shortening.
vec2 shallowsTurn(float tooFast, float seconds) {
  float halfAngle = 0.5 * sqrt(2.0 * kPi * kGravity / kShoalingWavelength) * (tooFast - 1.0) * seconds;
  return vec2(1.0 - halfAngle * halfAngle, 2.0 * halfAngle) / (1.0 + halfAngle * halfAngle);
}

// The field with a source's height added, and with only the share that the shore lets survive.
vec2 stirred(vec2 field, float source, float openness) {
  const float kHighest = 2.0;  // In metres.
  return clamp((field + vec2(source, 0.0)) * openness, -kHighest, kHighest);
}

float agedFoam(float foam, float added, float fade) { return max(min(foam + added, 1.0) - fade, 0.0); }
