// Running water: ripples and foam that travel with the current. Call withCurrent() between waterSurface() and waterFromAbove().
#include "effects/water/material/reflection.glsl"

// The water that passes one point.
struct Current {
  vec2 velocity;
  vec2 slope;    // Of the surface.
  float depth;
  float foam;    // From 0 to 1.
  float stream;  // 1 on a stream or a puddle, and 0 on a pond that the current runs through.
};

// Two-phase flow mapping (Vlachos, 2010). Each of two copies of a pattern is carried for one cycle, and starts again while it has no weight.
struct FlowPhases {
  vec2 first;  // The points that the water here was at when each copy was whole.
  vec2 second;
  vec2 weights;  // Their squares add up to 1, which keeps the pattern's contrast.
};

FlowPhases flowPhases(vec2 point, vec2 velocity, float seconds, float stagger) {
  const float kCycleSeconds = 0.9;
  const vec2 kJump = vec2(3.37, 1.91);  // Each cycle shows another part of the pattern.
  const float kJumps = 16.0;
  vec2 cycles = seconds / kCycleSeconds + stagger + vec2(0.0, 0.5);
  vec2 ages = fract(cycles) - 0.5;
  vec2 jumps = mod(floor(cycles), kJumps) + vec2(0.0, kJumps);
  vec2 travel = velocity * kCycleSeconds;
  return FlowPhases(point - travel * ages.x + kJump * jumps.x, point - travel * ages.y + kJump * jumps.y, normalize(0.5 - abs(ages)));
}

// `along` and `across` are the noise's axes, each as long as it has features in a metre. The gradient is in the world's axes.
vec4 carriedNoise(sampler2D noise, FlowPhases phases, vec2 along, vec2 across) {
  mat2 axes = mat2(along, across);
  vec4 sum = noiseAt(noise, phases.first * axes) * phases.weights.x + noiseAt(noise, phases.second * axes) * phases.weights.y;
  return vec4(sum.x, axes * sum.yz / length(across), sum.w);
}

// Noise that is drawn out along the current. Turning it with the current would wind it into whorls, so it is a blend of the
// two nearest of a few fixed headings.
vec4 streakNoise(sampler2D noise, FlowPhases phases, vec2 velocity) {
  const float kHeadings = 10.0;
  const vec2 kPerMetre = vec2(1.3, 6.5);
  float heading = mod(atan(velocity.y, velocity.x + 1e-6) * (kHeadings / kPi), kHeadings);
  vec2 angles = mod(floor(heading) + vec2(0.0, 1.0), kHeadings) * (kPi / kHeadings);
  vec2 cosines = cos(angles);
  vec2 sines = sin(angles);
  vec2 weights = normalize(vec2(1.0 - fract(heading), fract(heading)));
  return weights.x * carriedNoise(noise, phases, vec2(cosines.x, sines.x) * kPerMetre.x, vec2(-sines.x, cosines.x) * kPerMetre.y) +
         weights.y * carriedNoise(noise, phases, vec2(cosines.y, sines.y) * kPerMetre.x, vec2(-sines.y, cosines.y) * kPerMetre.y);
}

// The share of its colour that the ground loses where it is wet. Wet snow is a blue-grey slush.
const vec3 kWetLoss = vec3(0.5, 0.36, 0.2);

WaterSurface withCurrent(WaterParams water, Wind wind, WaterSurface surface, Current current, sampler2D noise) {
  const float kFastestCarried = 3.0;
  const float kRunning = 0.3;
  const float kFrothPerMetre = 10.0;
  float speed = length(current.velocity);
  float running = ramp(kSlowestCurrent, kRunning, speed);
  FlowPhases phases = flowPhases(surface.position.xz, current.velocity / max(speed / kFastestCarried, 1.0), wind.seconds, surface.broadNoise.x);
  vec4 streaks = streakNoise(noise, phases, current.velocity) * resolved(surface, 0.2);
  vec4 froth = carriedNoise(noise, phases, vec2(0.8, 0.6) * kFrothPerMetre, vec2(-0.6, 0.8) * kFrothPerMetre) * resolved(surface, 0.08);

  // Faster water is rougher, and white water is roughest. The wind's own ripples give way to it.
  const float kGentleSlope = 0.03;
  const float kSlopePerSpeed = 0.03;
  const float kSlopeOfFoam = 0.1;
  const float kFrothShare = 0.45;
  const float kFocus = 16.0;
  float roughness = running * (kGentleSlope + kSlopePerSpeed * min(speed, kFastestCarried)) + kSlopeOfFoam * current.foam;
  roughness *= water.currentRipples;
  vec2 ripples = roughness * (streaks.yz + kFrothShare * froth.yz);
  vec2 slope = -surface.normal.xz / surface.normal.y - running * surface.windSlope + ripples + current.slope * current.stream;
  surface.windSlope = surface.windSlope * (1.0 - running) + ripples;
  surface.ringSlope += 0.8 * ripples;
  surface.normal = normalFromSlope(slope);

  // Smooth noise curves against its own value.
  vec3 curvature = -kFocus * running * vec3(streaks.x + froth.x, streaks.x + froth.w, 0.5 * streaks.w) * min(roughness + kGentleSlope * water.currentRipples, 0.2);
  surface.current = CurrentLook(max(current.stream, running), current.slope * current.stream, current.foam, speed, streaks, froth, curvature,
                                kWetLoss * current.stream, vec4(0.0));
  return surface;
}

// What water reflects where it has no mirrored scene: the first thing that a few steps along the ray pass behind, or else the sky.
vec3 screenReflection(Lighting lighting, Screen screen, WaterPixel pixel, WaterSurface surface, sampler2D sceneColor, sampler2D sceneDepth) {
  const int kSteps = 4;
  const float kFirstMetres = 0.4;
  const float kGrowth = 3.6;
  const float kEdgeFade = 0.08;
  const float kNormalShare = 0.4;
  vec3 ray = reflect(-surface.toEye, normalize(mix(vec3(0.0, 1.0, 0.0), surface.normal, kNormalShare)));
  ray.y = abs(ray.y);
  float metres = kFirstMetres;
  vec3 found = vec3(0.5, 0.5, 0.0);  // The point of the picture, and how sure that is.
  for (int i = 0; i < kSteps; ++i) {
    vec3 point = surface.position + ray * metres;
    vec2 uv = screenUv(screen, point);
    vec2 inset = min(uv, 1.0 - uv);
    uv = clamp(uv, 0.0, 0.9999);
    float depth = dot(point - screen.eye, screen.forward);
    float behind = depth - eyeDepthAt(sceneDepth, screen, uv);
    // What is nearer than the step before is in front of the ray, and not in its way.
    float sure = ramp(-0.3 * metres, 0.0, behind) * ramp(1.1 * metres, 0.8 * metres, behind) * ramp(0.0, kEdgeFade, min(inset.x, inset.y));
    found = sure > found.z + 0.01 && depth > screen.nearPlane ? vec3(uv, sure) : found;
    metres *= kGrowth;
  }
  return mix(skyColor(lighting, reflectedRay(surface)), sceneColorAt(sceneColor, screen, found.xy), found.z);
}
