uniform sampler2D uSource;
uniform int uSamples;
out vec4 oColor;

void main() {
  vec4 sum = vec4(0.0);
  for (int y = 0; y < uSamples; ++y) {
    for (int x = 0; x < uSamples; ++x) sum += texelFetch(uSource, ivec2(gl_FragCoord.xy) * uSamples + ivec2(x, y), 0);
  }
  oColor = sum / float(uSamples * uSamples);
}
