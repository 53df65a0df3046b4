// The scene's light as the struct that Thaw's materials take. ThawLight.shine_on() fills these uniforms.
#include "res://addons/thaw/shaders/common/lighting.gdshaderinc"

group_uniforms light;
uniform vec3 light_sun_direction = vec3(0.0, 1.0, 0.0);
uniform vec3 light_sun_color;
uniform vec3 light_sky_ambient = vec3(1.0);
uniform vec3 light_ground_ambient = vec3(1.0);
uniform vec3 light_zenith;
uniform vec3 light_horizon;
uniform vec3 light_sun_glow;
uniform vec3 light_near_air;
uniform float light_haze_density;
uniform float light_night;
uniform float light_overcast;
uniform vec2 light_wind;
group_uniforms;

// It has no lamps, as Godot's own lights take their place.
Lighting thawLightingAt(float seconds) {
	Lighting lighting;
	lighting.sunDirection = light_sun_direction;
	lighting.seconds = seconds;
	lighting.sunColor = light_sun_color;
	lighting.hazeDensity = light_haze_density;
	lighting.skyAmbient = light_sky_ambient;
	lighting.night = light_night;
	lighting.groundAmbient = light_ground_ambient;
	lighting.overcast = light_overcast;
	lighting.zenith = light_zenith;
	lighting.horizon = light_horizon;
	lighting.sunGlow = light_sun_glow;
	lighting.nearAir = light_near_air;
	lighting.wind = light_wind;
	for (int i = 0; i < kMaxLamps; i++) {
		lighting.lampPosition[i] = vec4(0.0);
		lighting.lampColor[i] = vec4(0.0);
	}
	return lighting;
}
