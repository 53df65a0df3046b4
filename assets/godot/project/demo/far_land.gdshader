// Untouched snow, and the rock of the mountains. UV holds how rugged the land is, and the snow's cover.
shader_type spatial;
render_mode ambient_light_disabled, fog_disabled;

#include "res://addons/thaw/shaders/effects/snow/material/lighting.gdshaderinc"
#include "res://addons/thaw/shaders/render/terrain/bare.gdshaderinc"
#include "res://addons/thaw/shaders/render/terrain/thaw_without_pack.gdshaderinc"
#include "res://addons/thaw/shaders/render/terrain/thawed_earth.gdshaderinc"
#include "res://addons/thaw/shaders/params/snow_block.gdshaderinc"
#include "res://addons/thaw/light/light.gdshaderinc"

uniform sampler2D noise_texture : filter_linear, repeat_enable;
uniform float thaw;

void fragment() {
	SnowParams snow = snowParams();
	Lighting lighting = thawLighting();
	vec3 position = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 fromEye = position - CAMERA_POSITION_WORLD;
	vec3 normal = mat3(INV_VIEW_MATRIX) * NORMAL;
	float pixel = sqrt(length(dFdx(position.xz)) * length(dFdy(position.xz)));
	Terrain terrain = Terrain(position.y, -normal.xz / normal.y, UV.y, 1.0, UV.x);

	SnowPoint at = SnowPoint(position.xz, terrain.slope, terrain.cover, noMark(), pixel, length(fromEye));
	SnowSlopes slopes = addWindRelief(snow, noise_texture, at, markSlopes(snow, at));
	vec2 slope = slopes.total;
	BareGround bare = bareGround(snow, noise_texture, kAnyGround, position.xz, terrain, pixel, slope);
	ThawedEarth earth = ThawedEarth(bare, 0.0);
	if (thaw > 0.0) {
		SnowLeft left = snowLeftWithoutPack(noise_texture, thaw, position.xz, terrain, 0.0, pixel);
		earth = withBareOnTop(thawedEarth(snow, noise_texture, left, position.xz, pixel, 0.0, slope), bare);
	}
	slopes.total = slope;
	SnowSurface surface = snowSurface(snow, at, slopes, vec3(1.0), vec3(1.0));
	layBare(surface, earth, MapSample(vec3(1.0), vec2(0.0), kBareSmoothness));

	vec3 shaded = applyHaze(lighting, shadeSnow(snow, lighting, surface, -normalize(fromEye), 0.0), fromEye);
	vec3 sunlit = applyHaze(lighting, shadeSnow(snow, lighting, surface, -normalize(fromEye), 1.0), fromEye);
	THAW_SHOW(shaded, sunlit, surface.albedo)
}
