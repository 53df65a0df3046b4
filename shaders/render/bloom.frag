// One step down or up the bloom's pyramid: four bilinear taps.
uniform sampler2D uSource;
uniform vec2 uStep;
uniform float uThreshold;
in vec2 vUv;
out vec4 oColor;

vec3 tap(float x, float y) { return clamp(textureLod(uSource, vUv + uStep * vec2(x, y), 0.0).rgb - uThreshold, 0.0, 12.0); }

void main() { oColor = vec4((tap(-1.0, -1.0) + tap(1.0, -1.0) + tap(-1.0, 1.0) + tap(1.0, 1.0)) * 0.25, 1.0); }
