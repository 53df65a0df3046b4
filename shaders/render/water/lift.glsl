#include "effects/water/interaction.glsl"
#include "effects/water/wind.glsl"
#include "render/water/body.glsl"

// How far ripples and the swell move the drawn surface.
float waveHeight(vec2 point) { return clamp(disturbanceAt(uInteraction, area, point).height + swellAt(wind, point).x, -body.lift, body.lift); }

// The height of a body's drawn surface.
float surfaceHeight(vec2 point) { return body.level + waveHeight(point); }
