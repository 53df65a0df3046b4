// Shows a kept reflection, with its depth, from where the eye is now: see render::Reflections.
#include "common/view.glsl"

uniform sampler2D uKept;
uniform sampler2D uKeptDepth;
uniform mat4 uKeptFromClip;
uniform vec4 uDrawn;  // The least and the greatest uv of the part that was drawn.

in vec2 vUv;
out vec4 oColor;

// Where the point of this pixel's ray that has this depth lies in the kept picture.
vec2 keptUv(float depth) {
  vec4 clip = uKeptFromClip * vec4(2.0 * vUv - 1.0, depth, 1.0);
  return clamp(0.5 * clip.xy / clip.w + 0.5, uDrawn.xy, uDrawn.zw);
}

// The ray is marched from the water to the sky, in even steps of depth, until it meets what the kept picture saw. If
// that was hidden then, the farthest thing along the way stands in.
void main() {
  const int kSteps = 5;
  float eyeToWater = max(-dot(view.clipPlane, vec4(view.eye, 1.0)), view.nearPlane);
  float stride = max(dot(view.clipPlane.xyz, viewRay(vUv)), 1e-3) * view.nearPlane / eyeToWater / float(kSteps);
  vec2 met = vec2(-1.0);  // The depth at which to look, and the depth seen there.
  vec2 farthest = vec2(0.0, 2.0);
  for (int i = kSteps - 1; i >= 0; --i) {
    float depth = (float(i) + 0.5) * stride;
    float seen = textureLod(uKeptDepth, keptUv(depth), 0.0).r;
    met = met.y < 0.0 && abs(seen - depth) <= 0.75 * stride ? vec2(seen) : met;
    farthest = seen < farthest.y ? vec2(depth, seen) : farthest;
  }
  vec2 found = met.y < 0.0 ? farthest : met;
  oColor = textureLod(uKept, keptUv(found.x), 0.0);
  gl_FragDepth = found.y;
}
