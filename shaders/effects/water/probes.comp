// Replaces each disc (x, z, radius) with the plane that best fits the waves over it (height, slope X, slope Z).
#include "common/math.glsl"
#include "effects/water/constants.glsl"
#include "effects/water/interaction.glsl"
#include "effects/water/wind.glsl"

layout(local_size_x = kProbeGroupThreads) in;
layout(std430) buffer Probes { vec4 probes[]; };
uniform int uCount;

const int kPoints = 16;

void main() {
  int index = int(gl_GlobalInvocationID.x);
  if (index >= uCount) return;
  vec4 probe = probes[index];
  float radius = max(probe.z, area.texel);
  vec3 sum = vec3(0.0);
  for (int i = 0; i < kPoints; ++i) {
    // Two rings of equal area, with a mean square radius of 1/2.
    float angle = float(i) * 2.0 * kPi / float(kPoints);
    vec2 offset = vec2(cos(angle), sin(angle)) * ((i & 1) == 0 ? 0.5 : 0.866);
    vec2 point = probe.xy + offset * radius;
    sum += (disturbanceAt(uInteraction, area, point).height + swellAt(wind, point).x) * vec3(1.0, offset * 4.0 / radius);
  }
  probes[index] = vec4(sum / float(kPoints), 0.0);
}
