// The texture and the alpha of one part of a model. TEXTURE is 1 for a solid part with a texture, and 2 for a part
// whose alpha counts.
#pragma option TEXTURE 0 1 2

uniform sampler2D uTexture;
uniform float uOpacity;
uniform vec2 uAlphaRange;  // A draw keeps the fragments whose alpha is at least x, and less than y.

vec4 partTexture(vec2 uv, float vertexOpacity) {
  if (TEXTURE == 0) return vec4(1.0);
  return texture(uTexture, uv) * vec4(1.0, 1.0, 1.0, uOpacity * vertexOpacity);
}

// Call it last: derivatives are undefined next to a discarded fragment.
void cutHoles(vec4 texel) {
  if (TEXTURE == 2 && (texel.a < uAlphaRange.x || texel.a >= uAlphaRange.y)) discard;
}
