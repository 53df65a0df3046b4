#include "effects/water/interaction.glsl"
#include "effects/water/wind.glsl"
#include "render/water/body.glsl"

// The height of the drawn surface.
float surfaceHeight(vec2 point) {
  return body.level + clamp(disturbanceAt(uInteraction, area, point).height + swellAt(wind, point).x, -body.lift, body.lift);
}
