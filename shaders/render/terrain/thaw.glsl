// The frame's own thaw, and the functions of melting.glsl applied to it.
#include "common/noise_texture.glsl"
#include "common/terrain.glsl"
#include "params/weather_block.glsl"
#include "render/terrain/melting.glsl"

Melting meltingNow() { return Melting(weather.thaw, terrainGrid.snowLine); }

float snowLeft(float noise, float height) { return snowLeft(meltingNow(), noise, height); }
float depthLeft(float left) { return depthLeft(meltingNow(), left); }
