// The frame's own light, which render::Lighting sets, and the functions of common/lighting.glsl applied to it.
#include "common/lighting.glsl"

layout(std140) uniform Light { Lighting light; };

vec3 ambientLight(vec3 normal) { return ambientLight(light, normal); }
vec3 skyColor(vec3 direction) { return skyColor(light, direction); }
vec3 applyHaze(vec3 color, vec3 fromEye) { return applyHaze(light, color, fromEye); }
vec3 lampLight(vec3 position, vec3 normal) { return lampLight(light, position, normal); }
