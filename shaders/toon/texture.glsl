// A model's own texture. TEXTURE is 1 for a solid one, and 2 for one with holes.
#pragma option TEXTURE 0 1 2

uniform sampler2D uTexture;
uniform float uCutoff;

// Discards the fragment in a hole.
vec3 modelTexture(vec2 uv) {
#if TEXTURE
  vec4 texel = texture(uTexture, uv);
#if TEXTURE == 2
  if (texel.a < uCutoff) discard;
#endif
  return texel.rgb;
#else
  return vec3(1.0);
#endif
}
