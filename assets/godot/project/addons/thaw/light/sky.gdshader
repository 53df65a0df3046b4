// Thaw's sky. It reads no TIME, so that Godot need not filter its reflections anew in each frame.
shader_type sky;
render_mode disable_fog;

#include "res://addons/thaw/light/lighting.gdshaderinc"
#include "res://addons/thaw/shaders/render/sky.gdshaderinc"

uniform sampler2D noise_texture : filter_linear, repeat_enable;
uniform sampler2D puffs_texture : filter_linear, repeat_enable;
uniform float clouds;
uniform bool has_panorama;
uniform sampler2D panorama : source_color, filter_linear, repeat_enable;
uniform float panorama_turn;
uniform float panorama_strength;
uniform float extra_haze;

void sky() {
	Lighting lighting = thawLightingAt(0.0);
	float pixel = length(dFdy(EYEDIR));
	vec3 color;
	if (has_panorama) {
		color = panoramaColor(panorama, EYEDIR, panorama_turn, pixel) * panorama_strength;
		color = hazyPanorama(lighting, color, EYEDIR, extra_haze);
	} else {
		color = builtInSky(lighting, noise_texture, puffs_texture, EYEDIR, clouds, AT_CUBEMAP_PASS ? 0.0 : lighting.night, 1.0 / pixel);
	}
	COLOR = behindSnowfall(lighting, color, EYEDIR);
}
