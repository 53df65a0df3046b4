// The texture of one part of a model. TEXTURE is 1 for a solid one, and 2 for one with holes.
#pragma option TEXTURE 0 1 2

uniform sampler2D uTexture;
uniform float uCutoff;

vec4 partTexture(vec2 uv) {
  if (TEXTURE > 0) return texture(uTexture, uv);
  return vec4(1.0);
}

// Call it last: derivatives are undefined next to a discarded fragment.
void cutHoles(vec4 texel) {
  if (TEXTURE == 2 && texel.a < uCutoff) discard;
}
