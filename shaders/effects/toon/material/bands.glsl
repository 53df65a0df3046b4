// Step 2 of the toon material: light. N·L is cut into bands of flat colour, or is sent through a ramp. This is the
// tutorial's ToonShading. Nothing here takes a derivative, so a vertex shader can call it too.
//
// `sun` is 1 in the sun and 0 in a cast shadow, which takes the colour of the shade.
#include "common/lighting.glsl"
#include "params/toon.glsl"

// The light of each band.
struct Bands {
  vec3 shade;
  vec3 halfLit;
  vec3 full;
};

// Where full light ends. The surface and its cover each have their own.
struct ShadowEdge {
  float threshold;   // In N·L.
  float smoothness;  // Half of the edge's width, in N·L.
  float change;      // How much N·L changes across a pixel.
};

// 0 below `edge` and 1 above it. The step is at least a pixel wide, given how much `x` changes across one.
float bandEdge(float x, float edge, float smoothness, float change) {
  const float kHalfWidthInPixels = 0.7;
  float t = saturate(0.5 + 0.5 * (x - edge) / max(smoothness, kHalfWidthInPixels * change + 1e-6));
  return t * t * (3.0 - 2.0 * t);
}

// Narrows the blurred edge of a cast shadow, to suit the bands.
float crispShadow(float sun) { return smoothstep(0.2, 0.8, sun); }

// The one brightness that stands for every N·L in the fully lit band.
vec3 flatSunlight(vec3 sunColor) {
  const float kTypicalFacing = 0.75;
  return kTypicalFacing * sunColor;
}

vec3 flatAmbient(Lighting lighting, vec3 normal, float flatness) { return mix(ambientLight(lighting, normal), lighting.skyAmbient, flatness); }

Bands bandsFor(ToonParams toon, vec3 ambient, vec3 sunColor) {
  const float kAmbientInFullLight = 0.8;  // Less of the blue sky leaves the lit band warm.
  vec3 shade = ambient * toon.shadeColor;
  vec3 halfLit = toon.bands > 2 ? ambient + flatSunlight(sunColor) * toon.halfLightColor : shade;
  return Bands(shade, halfLit, kAmbientInFullLight * ambient + flatSunlight(sunColor));
}

// The light of the band that `facing`, which is N·L, falls in.
vec3 bandedLight(Bands bands, float facing, ShadowEdge edge, float spacing, float sun) {
  float halfLit = bandEdge(facing, edge.threshold - spacing, edge.smoothness, edge.change);
  float fullyLit = bandEdge(facing, edge.threshold, edge.smoothness, edge.change);
  return mix(mix(bands.shade, bands.halfLit, halfLit * sun), bands.full, fullyLit * sun);
}

// The colour of a ramp, whose middle lies at the threshold.
vec3 rampColor(sampler2D image, int inputChoice, float facing, ShadowEdge edge, float sun) {
  // The tutorial looks up the thresholded N·L, so all but the ramp's ends lie within the shadow's edge.
  float thresholded = bandEdge(facing, edge.threshold, edge.smoothness, edge.change) * sun;
  // Or the ramp is spread over every N·L. A cast shadow is no brighter than a surface that the sun only grazes.
  float spread = 0.5 + 0.5 * (facing - edge.threshold) / (facing > edge.threshold ? 1.001 - edge.threshold : 1.0 + edge.threshold);
  float grazed = 0.5 / (1.0 + edge.threshold);
  float u = inputChoice == kToonRampInputThresholded ? thresholded : mix(min(spread, grazed), spread, sun);
  float halfTexel = 0.5 / float(textureSize(image, 0).x);
  return textureLod(image, vec2(clamp(u, halfTexel, 1.0 - halfTexel), 0.5), 0.0).rgb;
}

// Smooth light that matches the snow on the ground, for toon.snow_softness to blend towards.
vec3 softLight(Lighting lighting, vec3 normal, float sun) {
  const float kWrap = 0.08;           // Light reaches this far past the edge of the shade, in N·L.
  const float kSunwardDamping = 0.8;  // What faces the sun is little brighter than level ground,
  const float kUnderside = 0.12;      // and an underside gets only this share, so that form shows from the front.
  const float kGain = 1.13;
  const float kHalfBrightFacing = 0.42;  // The response rises steeply, so that snow is bright under a low sun.
  float facing = dot(normal, lighting.sunDirection);
  float levelGround = lighting.sunDirection.y + 0.1;
  float wrapped = saturate(facing + kWrap);
  wrapped = min(wrapped, mix(wrapped, levelGround, kSunwardDamping)) * mix(kUnderside, 1.0, ramp(-0.8, 0.55, normal.y));
  float direct = kGain * sun * wrapped / (wrapped + kHalfBrightFacing);
  const vec3 kDimLightTint = vec3(0.8, 0.94, 1.2);
  vec3 sunlight = lighting.sunColor * direct * mix(kDimLightTint, vec3(1.0), ramp(0.28, 0.5, direct));

  const float kSkyFromAbove = 0.12;
  const float kSkyFromSunSide = 0.3;
  const float kGroundBounce = 0.8;
  float sky = 1.0 + kSkyFromAbove * (normal.y - 1.0) + kSkyFromSunSide * (facing - normal.y * lighting.sunDirection.y);
  vec3 ambient = mix(lighting.skyAmbient, lighting.groundAmbient, saturate(-kGroundBounce * normal.y)) * sky;

  // Light that has scattered inside the snow comes out blue, along the edge of the shade.
  const vec3 kScatteredColor = vec3(0.0, 0.04, 0.1);
  const float kScatterNarrowness = 2.2;
  const float kScatterInShadow = 0.3;
  float scattered = saturate(1.0 - kScatterNarrowness * abs(facing)) * mix(kScatterInShadow, 1.0, sun) * (1.0 - direct);
  return sunlight + ambient + kScatteredColor * (scattered * lighting.sunColor.g);
}

// Blue shade would turn a yellow coat to olive. The more colour a surface has, the less it takes from the light.
vec3 keepHue(vec3 lit, vec3 albedo) {
  const vec3 kWarmGrey = 1.15 * vec3(1.15, 0.95, 0.8);
  const float kStrength = 0.8;
  float brightest = max(albedo.r, max(albedo.g, albedo.b));
  float saturation = 1.0 - min(albedo.r, min(albedo.g, albedo.b)) / max(brightest, 1e-4);
  return mix(lit, max(lit, luminance(lit) * kWarmGrey), kStrength * saturation);
}

// What glows, such as a window, shows its own colour and no light from outside.
float litShare(float glow) { return saturate(1.0 - glow); }
