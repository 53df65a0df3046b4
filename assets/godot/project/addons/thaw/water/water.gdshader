// The surface from the air.
shader_type spatial;
render_mode world_vertex_coords, depth_draw_always, ambient_light_disabled;

#include "res://addons/thaw/shaders/effects/water/material/above.gdshaderinc"
#include "res://addons/thaw/water/inputs.gdshaderinc"
#include "res://addons/thaw/light/light.gdshaderinc"

varying vec3 world_position;

// The grid's cells cover the simulated square. One more ring of them reaches the water's edge.
void vertex() {
	vec2 index = round(UV * (mesh_cells + 2.0)) - 1.0;
	vec2 low = max(water_bounds.xy, near_area.xy);
	vec2 high = min(water_bounds.zw, near_area.xy + 1.0 / near_area.z);
	vec2 point = mix(low, high, index / mesh_cells);
	point = mix(point, water_bounds.xy, step(index, vec2(-0.5)));
	point = mix(point, water_bounds.zw, step(mesh_cells + 0.5, index));
	// The swell dies away towards the outer ring, whose cells are too long to follow it.
	vec2 inset = clamp(0.125 * min(index, mesh_cells - index), 0.0, 1.0);
	VERTEX = vec3(point.x, surfaceHeight(point, inset.x * inset.y), point.y);
	NORMAL = vec3(0.0, 1.0, 0.0);
	world_position = VERTEX;
}

void fragment() {
	if (!isOverWater(world_position)) discard;

	WaterParams water = waterParams();
	Wind wind = waterWind();
	WaterFeatures features = WaterFeatures(true, wind.rain > 0.0, true, true);
	InteractionArea area = areaOf(near_area);
	Screen screen = screenOf(PROJECTION_MATRIX, VIEW_MATRIX, INV_VIEW_MATRIX, VIEWPORT_SIZE, SCREEN_UV, world_position, FRAGCOORD.z);
	WaterPixel pixel = pixelOf(screen, SCREEN_UV, world_position);
	WaterSurface surface = waterSurface(water, features, wind, area, screen, pixel, interaction_texture, normal_map_slopes, noise_texture);
	Lighting lighting = thawLighting();
	lighting.hazeDensity *= -VERTEX.z / pixel.eyeDepth;

	// Only light() knows the sun's shadow, so it chooses between these two.
	vec4 lit = waterFromAbove(water, features, lighting, wind, area, screen, pixel, surface, scene_color, scene_depth, mirror_texture,
			interaction_texture, normal_map_bends, normal_map_twists, noise_texture);
	pixel.sun = 0.0;
	vec4 shade = waterFromAbove(water, features, lighting, wind, area, screen, pixel, surface, scene_color, scene_depth, mirror_texture,
			interaction_texture, normal_map_bends, normal_map_twists, noise_texture);
	THAW_SHOW(shade.rgb, lit.rgb, mix(water.deepColor, water.foamColor, lit.a))
	NORMAL = (VIEW_MATRIX * vec4(surface.normal, 0.0)).xyz;
}
