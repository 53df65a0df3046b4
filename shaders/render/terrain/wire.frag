// Darkens the edges of the triangles that show.
uniform sampler2D uDepth;
out vec4 oColor;

void main() { oColor = vec4(gl_FragCoord.z > 0.97 * texelFetch(uDepth, ivec2(gl_FragCoord.xy), 0).r ? 0.25 : 1.0); }
