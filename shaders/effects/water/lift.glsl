#include "effects/water/body.glsl"
#include "effects/water/interaction.glsl"
#include "effects/water/wind.glsl"

// The height of the drawn surface.
float surfaceHeight(vec2 point) {
  return body.level + clamp(disturbanceAt(point).height + swellAt(point).x, -body.lift, body.lift);
}
