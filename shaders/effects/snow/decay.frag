// The decay pass. Its factor is a power of two, which is exact in any float format.
uniform sampler2D uPressed;
uniform float uFactor;
uniform float uLevels;  // Above 0, mimics a target with only this many levels.
out vec2 oPressed;

void main() {
  vec2 pressed = texelFetch(uPressed, ivec2(gl_FragCoord.xy), 0).rg * uFactor;
  oPressed = uLevels > 0.0 ? round(pressed * uLevels) / uLevels : pressed;
}
