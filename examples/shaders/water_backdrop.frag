// Puts the opaque scene's colour and depth in the window.
#include "examples/scene.glsl"

uniform sampler2D uSceneColor;
uniform sampler2D uSceneDepth;

out vec4 oColor;

void main() {
  oColor = forDisplay(texelFetch(uSceneColor, ivec2(gl_FragCoord.xy), 0).rgb);
  gl_FragDepth = texelFetch(uSceneDepth, ivec2(gl_FragCoord.xy), 0).x;
}
