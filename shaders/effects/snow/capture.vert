// Draws an object from below, to find what it presses into the snow: see scene::Press.
layout(location = 0) in vec3 aPosition;

uniform mat4 uStance;
uniform vec4 uArea;   // The centre and half-size of the target.
uniform vec2 uPress;  // The strength at height 0, and the height at which it falls to 0.

out float vStrength;

void main() {
  vec3 position = (uStance * vec4(aPosition, 1.0)).xyz;
  vStrength = uPress.x * (1.0 - position.y / uPress.y);
  gl_Position = vec4((position.xz - uArea.xy) / uArea.zw, 0.5, 1.0);
}
