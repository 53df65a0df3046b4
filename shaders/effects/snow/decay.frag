// The decay pass. Its factor is a power of two, which is exact in any float format.
uniform sampler2D uMarks;
uniform ivec2 uOffset;  // From a texel of the target to its texel in uMarks.
uniform float uFactor;
uniform float uLevels;  // Above 0, it mimics a target that has only this many levels.
out vec2 oMarks;

void main() {
  vec2 marks = texelFetch(uMarks, ivec2(gl_FragCoord.xy) + uOffset, 0).rg * uFactor;
  oMarks = uLevels > 0.0 ? round(marks * uLevels) / uLevels : marks;
}
