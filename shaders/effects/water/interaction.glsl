// The interaction texture and the square that it covers: see water::Simulation.
uniform sampler2D uInteraction;
layout(std140) uniform WaterArea {
  vec2 origin;
  float inverseSide;
  float texel;  // Metres.
  vec4 scale;   // Stored texels are value * scale + bias.
  vec4 bias;
} area;

struct Disturbance {
  float height;
  float foam;
  vec2 slope;
};

vec2 areaUv(vec2 point) { return (point - area.origin) * area.inverseSide; }
bool inArea(vec2 point) { return all(lessThan(abs(areaUv(point) - 0.5), vec2(0.5))); }
vec2 areaPoint(vec2 uv) { return area.origin + uv / area.inverseSide; }
vec4 areaClip(vec2 point) { return vec4(areaUv(point) * 2.0 - 1.0, 0.5, 1.0); }

Disturbance disturbanceAt(vec2 point) {
  vec4 texel = (textureLod(uInteraction, areaUv(point), 0.0) - area.bias) / area.scale;
  return Disturbance(texel.x, texel.y, texel.zw);
}
