// Draws a mesh from below, to find what it presses into the snow: see snow::Imprint::Underside.
layout(location = 0) in vec3 aPosition;

uniform mat4 uStance;
uniform vec4 uArea;       // The centre and half-size of the target.
uniform float uStrength;  // At height 0.
uniform float uHeight;    // At which the strength has fallen to 0.

out float vStrength;

void main() {
  vec3 position = (uStance * vec4(aPosition, 1.0)).xyz;
  vStrength = uStrength * (1.0 - position.y / uHeight);
  gl_Position = vec4((position.xz - uArea.xy) / uArea.zw, 0.5, 1.0);
}
