// Reading the interaction texture, which holds the height, foam, slope X and slope Z of all that has disturbed the water.

// The square of the world that the texture covers, from above.
struct InteractionArea {
  vec2 origin;        // Its corner of least X and Z.
  float inverseSide;
  float texel;        // In metres.
  vec4 scale;         // A stored texel is value * scale + bias.
  vec4 bias;
};

struct Disturbance {
  float height;  // Metres above the calm level.
  float foam;
  vec2 slope;
};

vec2 areaUv(InteractionArea area, vec2 point) { return (point - area.origin) * area.inverseSide; }

Disturbance disturbanceAt(sampler2D interaction, InteractionArea area, vec2 point) {
  vec4 texel = (textureLod(interaction, areaUv(area, point), 0.0) - area.bias) / area.scale;
  return Disturbance(texel.x, texel.y, texel.zw);
}

// How quickly the slope changes, for each metre along `direction`. `slope` is the one at `point`.
vec2 slopeChange(sampler2D interaction, InteractionArea area, vec2 point, vec2 slope, vec2 direction, float texels) {
  float metres = texels * area.texel;
  return (disturbanceAt(interaction, area, point + direction * metres).slope - slope) / metres;
}
