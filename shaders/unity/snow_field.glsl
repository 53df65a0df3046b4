// The snow's field, for Custom Function nodes. The marks are one RGFloat texture, filtered and clamped, that lies over a
// square of ground with U along +X and V along +Z. Each frame, decay it and then draw the brushes.
//
// A brush gives what it presses at `Point`, the world X and Z of a texel that is `Texel` metres wide. Keep the larger of
// that and the old marks in each channel: BlendOp Max, or a Maximum node. `Noise` is Textures/noise.png.
#include "effects/snow/brush.glsl"
#include "effects/snow/encoding.glsl"
#include "effects/snow/slump.glsl"
#include "params/snow_block.glsl"

// The strength lost for each metre out from the foot of a wall.
float tunedWallSlope() {
  return min(tan(radians(min(snow.wallAngle, kSteepestWallAngle))) / max(snow.displacement, kLeastDisplacement), kSteepestWallSlope);
}

const int kWallsSpan = 3;  // The texture of a brush's walls is this many times as wide as its image.

// Presses all within `Radius` of a segment, with a lip round it. `Strength` runs from 0 to 1.
void ThawSnowLine_float(vec2 Point, float Texel, vec2 From, vec2 To, float Radius, float Strength, sampler2D Noise, out vec2 Marks) {
  float strength = max(Strength, 1e-4);
  Lip lip = lipOf(snow, strength, 1.0);
  vec4 broadNoise = broadNoiseAt(Noise, Point, Texel);
  Cut cut = lineCut(wandered(Point, lip, broadNoise), From, To, max(Radius, 1e-4), strength, tunedWallSlope());
  Marks = marksWithLip(Point, cut, lip, broadNoise, fineNoiseAt(Noise, Point, Texel));
}

// Prepares a square image, such as those of Textures/Brushes, for stamping. Run it once for each brush, into RGFloat
// textures three times as wide and as high: first on the image, and then on that result with `Columns` on.
void ThawSnowWalls_float(sampler2D Source, vec2 UV, bool Columns, out vec2 Walls) {
  int side = textureSize(Source, 0).x;
  if (Columns) side = int(uint(side) / uint(kWallsSpan));
  float dropPerTexel = tunedWallSlope() / kImageStrength * 2.0 * kImageRadius / float(side);
  Walls = deepestCone(Source, Columns, ivec2(UV * float(kWallsSpan * side)), ivec2(1), side, side, dropPerTexel);
}

// Stamps a brush whose `Walls` that node has made. `Heading` is in degrees from +Z to +X, as a transform's Y angle is.
void ThawSnowStamp_float(vec2 Point, float Texel, vec2 At, float Heading, float Radius, float Strength, sampler2D Walls, sampler2D Noise,
                         out vec2 Marks) {
  float strength = max(Strength, 1e-4);
  float scale = max(Radius, 1e-4) / kImageRadius;
  vec2 ahead = vec2(sin(radians(Heading)), cos(radians(Heading))) / scale;
  Sweep sweep = Sweep(At, ahead, vec2(0.5 / (float(kWallsSpan) * kImageRadius)), vec2(0.5), strength, vec2(0.0), 1.0, 0.0);
  Lip lip = lipOf(snow, strength, min(scale, 1.0));
  vec4 broadNoise = broadNoiseAt(Noise, Point, Texel);
  Cut cut = imprintCut(wandered(Point, lip, broadNoise), sweep, tunedWallSlope() / kImageStrength * strength / scale, Walls);
  Marks = marksWithLip(Point, cut, lip, broadNoise, fineNoiseAt(Noise, Point, Texel));
}

// The marks after `Seconds` of refill. Half floats would round this wrongly, which is why the texture is RGFloat.
void ThawSnowDecay_float(vec2 Marks, float Seconds, out vec2 Decayed) {
  const float kLeftAfterDecay = 0.01;
  Decayed = snow.decaySeconds > 0.0 ? Marks * pow(kLeftAfterDecay, Seconds / max(snow.decaySeconds, 1e-6)) : Marks;
}

float depthAtUv(sampler2D marks, vec2 uv) { return depthOf(textureLod(marks, uv, 0.0).rg); }

// Height to normal, for the nodes of snow.glsl. `Side` is the metres that the marks cover. Z of `Shape` is the depth.
void ThawSnowShape_float(sampler2D Marks, vec2 UV, float Side, out vec4 Shape) {
  vec2 texel = vec2(1.0 / float(textureSize(Marks, 0).x), 0.0);
  vec4 around = vec4(depthAtUv(Marks, UV + texel), depthAtUv(Marks, UV + texel.yx), depthAtUv(Marks, UV - texel), depthAtUv(Marks, UV - texel.yx));
  Shape = shapeOf(depthAtUv(Marks, UV), around, Side * texel.x);
}
