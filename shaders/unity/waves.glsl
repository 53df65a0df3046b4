// The wave solver, for Custom Function nodes: Tessendorf's eWave (2014). Its textures are squares of one size, a power of
// two from 32 to 1024, that lie over `Side` metres of water with U along +X and V along +Z. The field is RGFloat, and
// starts as zero. One step is these full-screen passes, each of which reads what the one before it wrote:
//
//   ThawWaveFourier, with Stage 0, 1, 2 and 3    the field as its modes
//   ThawWaveTurn                                 each mode moves on at its own speed
//   ThawWaveFourier, with Stage 0, 1, 2 and 3    and back
//   ThawWaveStir                                 the new field, with this step's sources
//   ThawWaveResolve                              the interaction texture, which the nodes of water.glsl read
//
// The sources are an RGFloat texture that is cleared in each step. Add into it what ThawWaveSplash and ThawWaveSource give.
#include "effects/water/solver.glsl"
#include "effects/water/source_constants.glsl"
#include "params/water_block.glsl"

// A round bell of `Height` metres and of `Foam`, spread along a path, at the world X and Z `Point`. For a hull, add its
// draft along this step's path, and take the same away along the last step's.
void ThawWaveSource_float(vec2 Point, vec2 From, vec2 To, float Radius, float Height, float Foam, out vec2 Source) {
  float metres = distance(From, To);
  vec2 along = metres > 1e-6 ? (To - From) / max(metres, 1e-6) : vec2(1.0, 0.0);
  float radius = max(Radius, 1e-4);
  Source = vec2(Height, Foam) * sourceAt(Point, vec4(along, -along.y, along.x) / radius, vec4(0.5 * (From + To), metres / radius, 0.0));
}

// Something falls in. A `Strength` of 1 moves the surface by about the tuned wave height. `Texel` is a texel's width.
void ThawWaveSplash_float(vec2 Point, float Texel, vec2 At, float Radius, float Strength, out vec2 Source) {
  // What is finer than the grid is spread over a few texels, and made shallower to match.
  float wanted = 2.0 * Radius * water.radius;
  float radius = max(wanted, kFewestTexels * Texel);
  float strength = clamp(Strength, -kGreatestStrength, kGreatestStrength) * wanted / radius;
  vec2 crater = sourceAt(Point, vec4(1.0, 0.0, 0.0, 1.0) / radius, vec4(At, 0.0, -1.0));
  Source = crater * vec2(-kCraterDepth * water.waveHeight * strength, water.trailFoam * abs(strength));
}

// A quarter of a Fourier transform, in Stockham's order: stages 0 and 1 are the rows, and 2 and 3 the columns. Thaw's own
// shares memory between threads, which a node cannot.
void ThawWaveFourier_float(sampler2D Field, vec2 UV, float Stage, out vec2 Transformed) {
  const uint kFirstRadix = 32u;
  uint size = uint(textureSize(Field, 0).x);
  uvec2 texel = uvec2(UV * float(size));
  bool rows = Stage < 1.5;
  bool first = abs(Stage - (rows ? 0.0 : 2.0)) < 0.5;
  uint radix = first ? kFirstRadix : size / kFirstRadix;
  uint period = first ? kFirstRadix : size;
  uint place = rows ? texel.x : texel.y;
  uint start = first ? place / kFirstRadix : place % kFirstRadix;
  Transformed = vec2(0.0);
  for (uint i = 0u; i < min(radix, kFirstRadix); ++i) {
    uint other = start + i * (size / radix);
    float angle = -2.0 * kPi * float(i * place % period) / float(period);
    Transformed += times(texelFetch(Field, rows ? ivec2(other, texel.y) : ivec2(texel.x, other), 0).xy, vec2(cos(angle), sin(angle)));
  }
}

// `Depth` is the water's, in metres. The result is conjugated, so that the next transform is the inverse one.
void ThawWaveTurn_float(sampler2D Modes, vec2 UV, float Side, float Depth, float Seconds, out vec2 Turned) {
  int size = textureSize(Modes, 0).x;
  ivec2 texel = ivec2(UV * float(size));
  float k = length(vec2(min(texel, size - texel))) * 2.0 * kPi / Side;
  vec2 turn = modeTurn(k, Side / float(size), Seconds, water.damping, Depth) / float(size * size);
  Turned = conjugate(times(texelFetch(Modes, texel, 0).xy, turn));
}

// `Openness` is the share of a wave that survives a step here. It is 0 on land, and should fall towards the square's edges,
// where waves would wrap round.
void ThawWaveStir_float(vec2 Transformed, vec2 Source, float Openness, out vec2 Field) {
  Field = stirred(conjugate(Transformed), Source.x, Openness);
}

float heightAtUv(sampler2D field, vec2 uv) { return textureLod(field, uv, 0.0).x; }

// Height, foam, slope X and slope Z, for an ARGBFloat texture that is filtered and clamped. `Before` is its last value here.
void ThawWaveResolve_float(sampler2D Field, vec2 UV, vec2 Source, vec4 Before, float Side, float Seconds, out vec4 Interaction) {
  vec2 texel = vec2(1.0 / float(textureSize(Field, 0).x), 0.0);
  vec2 rise = vec2(heightAtUv(Field, UV + texel) - heightAtUv(Field, UV - texel), heightAtUv(Field, UV + texel.yx) - heightAtUv(Field, UV - texel.yx));
  Interaction = vec4(heightAtUv(Field, UV), agedFoam(Before.y, Source.y, Seconds / water.foamSeconds), rise / (2.0 * Side * texel.x));
  // The outermost texels stay flat, since everything beyond the square reads them.
  if (max(abs(UV.x - 0.5), abs(UV.y - 0.5)) > 0.5 - texel.x) Interaction = vec4(0.0);
}
