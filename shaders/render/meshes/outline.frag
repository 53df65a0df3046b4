#pragma option LEVEL
#include "effects/toon/material/outline.glsl"
#include "render/level/faces.glsl"
#include "render/meshes/stillness.glsl"
#include "render/meshes/texture.glsl"

in vec2 vUv;
in float vOpacity;
in OutlineColor vColor;

out vec4 oColor;

void main() {
  vec4 texel = partTexture(vUv, vOpacity);
  oColor = vec4(vColor.own + vColor.tint * texel.rgb, stillness());
  cutHoles(texel);
  if (LEVEL == 1 && isSeamInSnow(worldFromDepth(gl_FragCoord.xy / view.size, gl_FragCoord.z))) discard;
}
