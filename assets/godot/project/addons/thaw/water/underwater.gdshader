// The view from under the surface. It covers the picture, while a camera is in the water.
shader_type spatial;
render_mode unshaded, fog_disabled, cull_disabled, depth_test_disabled, depth_draw_never;

#include "res://addons/thaw/shaders/effects/water/material/below.gdshaderinc"
#include "res://addons/thaw/water/inputs.gdshaderinc"
#include "res://addons/thaw/light/lighting.gdshaderinc"

void vertex() {
	POSITION = vec4(2.0 * VERTEX.xy, 1.0, 1.0);
}

void fragment() {
	const float kFarthest = 5000.0;
	Screen screen = screenOf(PROJECTION_MATRIX, VIEW_MATRIX, INV_VIEW_MATRIX, VIEWPORT_SIZE, SCREEN_UV, vec3(0.0), 1.0);
	screen.mirrored = false;
	vec3 ray = rayThrough(screen, SCREEN_UV);
	vec3 start = screen.eye + ray * screen.nearPlane;
	float overhead = surfaceHeight(start.xz, 1.0);
	if (start.y > overhead || !isOverWater(start) || PROJECTION_MATRIX[3].w > 0.5) discard;

	float toScene = min(eyeDepthAt(scene_depth, screen, SCREEN_UV), kFarthest);
	float toSurface = ray.y > 0.0 ? screen.nearPlane + (overhead - start.y) / ray.y : kFarthest;
	bool meetsSurface = toSurface < toScene;
	WaterPixel pixel = pixelOf(screen, SCREEN_UV, screen.eye + ray * min(toSurface, toScene));

	WaterParams water = waterParams();
	Wind wind = waterWind();
	WaterFeatures features = WaterFeatures(true, wind.rain > 0.0, true, true);
	InteractionArea area = areaOf(near_area);
	WaterSurface surface = waterSurface(water, features, wind, area, screen, pixel, interaction_texture, normal_map_slopes, noise_texture);
	surface.normal = normalFromBelow(water, wind, surface, normal_map_slopes);
	ALBEDO = waterFromBelow(water, features, thawLightingAt(wind.seconds), wind, area, screen, pixel, surface, meetsSurface, scene_color,
			scene_depth, mirror_texture, interaction_texture, normal_map_bends, normal_map_twists, noise_texture).rgb;
}
