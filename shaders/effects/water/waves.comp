// One step of Tessendorf's eWave (2014). The field is complex: height, and the velocity potential scaled to match, so
// that a step only turns each mode. Between steps it rests transformed along its rows, which makes a step two passes:
//   columns: transform, turn each mode, transform back;
//   rows: transform back, add the sources, mask the shores, write the height, transform.
// In a current the rows take two passes, ROWS 2 and 3 in place of 1, and carry.comp moves the field between them.
// Transforming back is transforming the conjugate, so the field is conjugated from mid-columns to mid-rows.
#include "effects/water/fft.glsl"

uniform restrict writeonly image2D uHeight;  // With a second channel, it takes the whole field.
uniform sampler2D uChanges;  // For rows, the sources. For columns, the turns.
uniform sampler2D uOpenness;
uniform float uSeconds;
uniform ivec2 uKeptColumns;  // The first, and the one after the last. The others start from calm.

vec2 betweenTransforms(vec2 value, ivec2 texel) {
  // A turn depends only on the length of the wave, so a quarter of them are kept, and a column can read along a row.
  vec2 change = texelFetch(uChanges, kRows ? texel : min(texel, 32 * THREADS - texel).yx, 0).xy;
  if (!kRows) return conjugate(times(value, change));
  float kept = float(texel.x >= uKeptColumns.x && texel.x < uKeptColumns.y);
  vec4 openness = texelFetch(uOpenness, texel, 0);
  vec2 field = stirred(times(conjugate(value), shallowsTurn(openness.w, uSeconds)) * kept, change.x, openness.x);
  imageStore(uHeight, texel, field.xyxy);
  return field;
}

#define WET(row) float(kRows || (row >= uWetRows.x && row < uWetRows.y))
#define LOAD(i) held[i] = imageLoad(uField, HELD_TEXEL(i)).xy * WET(HELD_TEXEL(i).y)
#define CHANGE(i) held[i] = betweenTransforms(held[i], HELD_TEXEL(i))
#define STORE(i) imageStore(uField, HELD_TEXEL(i), held[i].xyxy)

void main() {
  EACH(LOAD);
#if ROWS != 3
  transform();
  EACH(CHANGE);
#endif
#if ROWS != 2
  transform();
#endif
  EACH(STORE);
}
