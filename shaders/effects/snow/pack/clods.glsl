// Broken snow, as blunt blocks of many sizes that are scattered through space. A surface shows those that it cuts, so a
// wall has the same clods as level ground. Noise that is laid on from above would be drawn out into flutes there.
#include "common/math.glsl"
#include "common/noise.glsl"

struct Clods {
  float height;   // Metres by which they stand out.
  vec3 gradient;  // Of that.
  float crease;   // 1 in the cracks between and round them.
};

// There is one block near each node of a lattice with `perMetre` nodes a metre. With no `corners`, out of 8, it does no work.
Clods clodsAt(vec3 position, float perMetre, int corners) {
  const mat3 kAskew = mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6);  // It hides the lattice.
  const float kScatter = 0.55;
  const vec2 kRadii = vec2(0.34, 0.66);  // In nodes.
  const vec3 kSqueeze = vec3(0.95, 1.1, 1.35);
  const float kCreaseDepth = 0.1;
  vec3 at = kAskew * position * perMetre;
  vec3 first = floor(at);
  vec2 highest = vec2(0.0, -1.0);  // And the next. The powder between the blocks is at 0.
  vec3 gradient = vec3(0.0);
  for (int i = 0; i < min(corners, 8); ++i) {
    vec3 node = first + vec3(i & 1, (i >> 1) & 1, i >> 2);
    vec3 random = hash3(ivec3(node));
    // A mirror turns each block its own way, and the fourth-power norm gives it flat faces and round edges.
    vec3 mirror = normalize(fract(61.0 * random) - 0.499);
    vec3 own = kSqueeze * reflect(at - node - kScatter * (random - 0.5), mirror);
    vec3 squares = own * own;
    float squared = sqrt(dot(squares, squares) + 1e-12);
    float radius = mix(kRadii.x, kRadii.y, fract(17.0 * random.x));
    float height = 0.5 * (radius - squared / radius);
    if (height > highest.x) gradient = reflect(kSqueeze * squares * own, mirror) / (-squared * radius);
    highest = vec2(max(highest.x, height), max(highest.y, min(highest.x, height)));
  }
  return Clods(highest.x / perMetre, gradient * kAskew, ramp(kCreaseDepth, 0.0, highest.x - highest.y));
}
