// How a Thaw material is lit in Godot. fragment() works out its colour in the shade and in the sun, and hands both to
// THAW_SHOW. Godot supplies the sun's shadow, which chooses between them, and the light of the game's lamps.
//
// The shader needs `render_mode ambient_light_disabled, fog_disabled`. It may define THAW_CRISP_SHADOWS first.
#include "res://addons/thaw/light/lighting.gdshaderinc"

varying vec3 thaw_sunshine;

#define THAW_SHOW(inShade, inSun, matteColor) EMISSION = (inShade); thaw_sunshine = (inSun) - (inShade); ALBEDO = (matteColor); SPECULAR = 0.0;

Lighting thawLighting() {
	return thawLightingAt(TIME);
}

void light() {
	const float kSameDirection = 0.999;
	if (LIGHT_IS_DIRECTIONAL && dot(LIGHT, mat3(VIEW_MATRIX) * light_sun_direction) > kSameDirection) {
		// Godot does not multiply the specular light by the albedo, which is in the sunshine already.
#ifdef THAW_CRISP_SHADOWS
		SPECULAR_LIGHT += thaw_sunshine * crispShadow(ATTENUATION);
#else
		SPECULAR_LIGHT += thaw_sunshine * ATTENUATION;
#endif
	} else {
		float reach = LIGHT_IS_DIRECTIONAL ? ATTENUATION : ATTENUATION / (1.0 + kLampSizeSquared * ATTENUATION);
		DIFFUSE_LIGHT += LIGHT_COLOR / PI * reach * lampFacing(dot(NORMAL, LIGHT));
	}
}
