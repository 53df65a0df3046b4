// The brushes: see snow::Dab. KIND is 0 for a line, 1 for a mold, 2 to copy the published field and 3 to smooth.
// PLAIN is for marks with no lip and no crumbling.
#pragma option KIND 0 1 2 3
#pragma option PLAIN
#include "common/math.glsl"
#include "effects/snow/field.glsl"

flat in vec2 vFirstTexel;
flat in vec4 vGround;
flat in vec4 vA;  // A line's two ends; or a mold's centre, and its heading over its scale.
flat in vec4 vB;  // A line's radius or a mold's gain; the strength; the wall's slope; the share of the lip's width.
flat in vec4 vC;  // A mold is swept back from its centre: the hop between samples, and their number.

uniform float uGain;  // Undoes the decay that readers will apply.
uniform sampler2D uMold;
uniform vec2 uMoldHalfSize;

out vec4 oMarks;

float distanceToLine(vec2 point) {
  vec2 along = vA.zw - vA.xy;
  point -= vA.xy;
  return length(point - along * saturate(dot(point, along) / max(dot(along, along), 1e-12)));
}

// The strength pressed in x, and the slope of the wall in y. Outside the rim the strength carries on below 0.
vec2 cut(vec2 point) {
#if KIND == 1
  float deepest = -100.0;
  for (float i = 0.0; i < vC.z; ++i) {
    vec2 local = (point - vA.xy + i * vC.xy) * mat2(vA.w, -vA.z, vA.z, vA.w);
    deepest = max(deepest, textureLod(uMold, local / uMoldHalfSize * 0.5 + 0.5, 0.0).r);
  }
  return vec2(deepest * vB.x, vB.z);
#else
  float wall = clamp(2.0 * vB.y / vB.z, 0.55 * vB.x, 0.9 * vB.x);
  float inward = min((vB.x - distanceToLine(point)) / wall, 1.0);
  return vB.y * vec2(inward * (2.0 - max(inward, 0.0)), 2.0 / wall);
#endif
}

// The height of a loose lump, in metres: at most one in each cell of a skewed grid.
float clump(vec2 point, float chance) {
  const float kCell = 0.075;
  vec2 grid = mat2(0.8, 0.6, -0.6, 0.8) * point / kCell;
  vec3 random = hash3(ivec3(floor(grid), 5));
  float radius = 0.17 + 0.2 * random.x * random.x;
  vec2 offset = fract(grid) - 0.5 - (random.xy * 2.0 - 1.0).yx * (0.5 - radius);
  float dome = saturate(1.0 - dot(offset, offset) / (radius * radius));
  return kCell * radius * dome * (1.5 - 0.6 * dome) * saturate((chance - random.z) * 12.0);
}

vec2 marks(vec2 point, vec4 broad, vec4 fine) {
#if KIND == 2
  return marksAt(point, 0.0);
#elif PLAIN
  return vec2(max(cut(point).x, 0.0), 0.0);
#else
  vec2 pressed = cut(point + snow.crumble * vB.w * 0.003 * broad.yz);
  float width = snow.bermWidth * vB.w;
  float height = snow.berm * vB.y;
  float outward = saturate((-pressed.x - height) / pressed.y / width);  // 0 at the crest and 1 at the lip's foot.
  float rough = 1.0 + snow.crumble * (0.7 * broad.x + 0.27 * fine.x * saturate(0.3 + 3.0 * outward));
  float lumps = clump(point, snow.clumps * (1.0 - square(outward))) * saturate(8.0 * height) / max(snow.displacement, 0.05);
  float lip = height * rough * square(1.0 - outward * outward) * (1.0 - 0.4 * outward) + lumps * saturate(6.0 - 6.0 * outward);
  // The wall runs on up to the lip, and rounds into it.
  float below = pressed.x + lip;
  float rounding = 0.3 * height + 1e-4;
  return vec2(below > rounding ? below : square(max(below + rounding, 0.0)) / (4.0 * rounding), lip);
#endif
}

void main() {
  vec2 centre = vGround.xy + (gl_FragCoord.xy - vFirstTexel) * vGround.z;
#if KIND == 3
  oMarks = vec4(1.0 - vB.y * ramp(vB.x, 0.4 * vB.x, distanceToLine(centre)));
#else
  vec4 broad = noiseAt(centre * 5.3) * saturate(2.0 - 9.0 * vGround.z);
  vec4 fine = noiseAt(centre * 27.0) * saturate(2.0 - 45.0 * vGround.z);
  float samples = vGround.w;
  vec2 sum = vec2(0.0);
  for (float i = 0.5; i < samples * samples; ++i) {
    vec2 part = vec2(fract(i / samples), (floor(i / samples) + 0.5) / samples);
    sum += marks(centre + (part - 0.5) * vGround.z * (samples > 2.0 ? 2.0 : 1.0), broad, fine);
  }
  float within = saturate((0.5 * snow.fieldSize - max(abs(centre.x), abs(centre.y))) / 0.04);
  sum *= within / (samples * samples);
  oMarks = vec4(sum * uGain, 0.0, saturate(sum.x / max(vB.y, 1e-4)));
#endif
}
