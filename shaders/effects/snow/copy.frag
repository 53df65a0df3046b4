// Copies a slot: vA.xy is where it starts in the source, and vA.z a factor.
uniform sampler2D uSource;
flat in vec2 vFirstTexel;
flat in vec4 vA;
out vec2 oPressed;

void main() { oPressed = texelFetch(uSource, ivec2(gl_FragCoord.xy - vFirstTexel + vA.xy), 0).rg * vA.z; }
