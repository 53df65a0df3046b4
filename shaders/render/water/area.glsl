// Drawing top-down maps over the interaction area.
#include "effects/water/interaction.glsl"

vec2 areaPoint(vec2 uv) { return area.origin + uv / area.inverseSide; }
vec4 areaClip(vec2 point) { return vec4(areaUv(area, point) * 2.0 - 1.0, 0.5, 1.0); }
