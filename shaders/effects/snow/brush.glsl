// What a brush presses at one point, as pure functions. brush.frag draws them.
#include "common/math.glsl"
#include "common/noise.glsl"
#include "effects/snow/constants.glsl"
#include "params/snow.glsl"

// How a brush cuts into level snow at a point.
struct Cut {
  float depth;  // The strength pressed. Outside the rim it carries on below 0, down the same slope.
  float slope;  // Of the wall, in strength a metre.
};

float distanceToSegment(vec2 point, vec2 from, vec2 to) {
  vec2 along = to - from;
  point -= from;
  return length(point - along * saturate(dot(point, along) / max(dot(along, along), 1e-12)));
}

// A level floor, and a wall inside the radius that curves up from it.
Cut lineCut(vec2 point, vec2 from, vec2 to, float radius, float strength, float wallSlope) {
  float wallWidth = clamp(2.0 * strength / wallSlope, 0.55 * radius, 0.9 * radius);
  float inward = min((radius - distanceToSegment(point, from, to)) / wallWidth, 1.0);
  return Cut(strength * inward * (2.0 - max(inward, 0.0)), strength * 2.0 / wallWidth);
}

// An imprint on the ground.
struct Sweep {
  vec2 position;
  vec2 ahead;        // The direction of its heading, over its scale.
  vec2 wallsScale;   // These take a point of the imprint
  vec2 wallsOffset;  // to its place in the texture of its walls.
  float gain;        // What that texture is multiplied by.
  vec2 hop;          // It is swept back from its position by this,
  float hops;        // this many times,
  float turnPerHop;  // and turns back by this many radians each time.
};

// `walls` is the imprint after slump.glsl.
Cut imprintCut(vec2 point, Sweep sweep, float wallSlope, sampler2D walls) {
  float deepest = -100.0;
  vec2 ahead = sweep.ahead;
  float i = 0.0;
  do {
    vec2 left = vec2(ahead.y, -ahead.x);
    vec2 offset = point - sweep.position + i * sweep.hop;
    vec2 local = vec2(dot(offset, left), dot(offset, ahead));
    deepest = max(deepest, textureLod(walls, local * sweep.wallsScale + sweep.wallsOffset, 0.0).r);
    ahead -= left * sweep.turnPerHop;
  } while (++i < min(sweep.hops, kMostSweepSamples));
  return Cut(deepest * sweep.gain, wallSlope);
}

// The height of a loose lump, in metres. Each cell of a turned grid has one, with this chance.
float clumpHeight(vec2 point, float chance) {
  const float kCell = 0.075;
  vec2 grid = mat2(vec2(0.8, 0.6), vec2(-0.6, 0.8)) * point / kCell;
  vec3 random = hash3(ivec3(floor(grid), 5));
  float radius = 0.17 + 0.2 * random.x * random.x;
  vec2 offset = fract(grid) - 0.5 - (random.xy * 2.0 - 1.0).yx * (0.5 - radius);
  float dome = saturate(1.0 - dot(offset, offset) / (radius * radius));
  return kCell * radius * dome * (1.5 - 0.6 * dome) * saturate((chance - random.z) * 12.0);
}

// The snow that a brush throws up round its cut.
struct Lip {
  float width;      // In metres.
  float height;     // As a strength.
  float rimWander;  // How far crumbling moves the rim, in metres.
  float crumble;
  float clumps;
  float strengthAMetre;
};

// `scale` is under 1 for a small stamp, which has a narrower lip.
Lip lipOf(SnowParams snow, float strength, float scale) {
  const float kRimWander = 0.003;
  const float kShallowestSnow = 0.05;
  return Lip(snow.bermWidth * scale, snow.berm * strength, snow.crumble * scale * kRimWander, snow.crumble, snow.clumps,
             1.0 / max(snow.displacement, kShallowestSnow));
}

// The two noises of crumbling. Each fades out where texels are too large for it.
vec4 broadNoiseAt(sampler2D noise, vec2 point, float texel) { return noiseAt(noise, point * 5.3) * saturate(2.0 - 9.0 * texel); }
vec4 fineNoiseAt(sampler2D noise, vec2 point, float texel) { return noiseAt(noise, point * 27.0) * saturate(2.0 - 45.0 * texel); }

// Where to take the cut, so that its rim is ragged.
vec2 wandered(vec2 point, Lip lip, vec4 broadNoise) { return point + lip.rimWander * broadNoise.yz; }

// The two channels of the marks, with a lip round the cut. The crumbling and the clumps depend on the place alone,
// so overlapping brushes agree on them.
vec2 marksWithLip(vec2 point, Cut cut, Lip lip, vec4 broadNoise, vec4 fineNoise) {
  const float kBroadRoughness = 0.7;
  const float kFineRoughness = 0.27;
  const float kCrestRounding = 0.3;
  float height = lip.height;
  float outward = saturate((-cut.depth - height) / cut.slope / lip.width);  // 0 at the crest and 1 at the lip's foot.
  float rough = kBroadRoughness * broadNoise.x + kFineRoughness * fineNoise.x * saturate(0.3 + 3.0 * outward);
  float raised = height * (1.0 + lip.crumble * rough) * square(1.0 - outward * outward) * (1.0 - 0.4 * outward);
  float lumps = clumpHeight(point, lip.clumps * (1.0 - square(outward))) * lip.strengthAMetre;
  raised += lumps * saturate(8.0 * height) * saturate(6.0 - 6.0 * outward);
  // The wall runs on up to the lip, and rounds into it.
  float below = cut.depth + raised;
  float rounding = kCrestRounding * height + 1e-4;
  return vec2(below > rounding ? below : square(max(below + rounding, 0.0)) / (4.0 * rounding), raised);
}
