// Gathers the arguments of Thaw's water material, and calls it. ThawWater sets the uniforms.
shader_type spatial;
render_mode world_vertex_coords, depth_draw_always, ambient_light_disabled;

#include "res://addons/thaw/shaders/effects/water/material/above.gdshaderinc"
#include "res://addons/thaw/shaders/params/water_block.gdshaderinc"
#include "res://addons/thaw/light/light.gdshaderinc"

uniform sampler2D scene_color : hint_screen_texture, filter_nearest, repeat_disable;
uniform sampler2D scene_depth : hint_depth_texture, filter_nearest, repeat_disable;
uniform sampler2D noise_texture : filter_linear, repeat_enable;
uniform sampler2D normal_map_slopes : filter_linear, repeat_enable;
uniform sampler2D normal_map_bends : filter_linear, repeat_enable;
uniform sampler2D normal_map_twists : filter_linear, repeat_enable;
uniform sampler2D mirror_texture : filter_linear, repeat_disable;
uniform vec4 mirror_eye;  // The camera that the mirror was drawn for, and whether there is one.

// The simulated square, and the maps that cover it. An area is as InteractionArea starts.
uniform vec4 near_area;
uniform sampler2D interaction_texture : hint_default_black, filter_linear, repeat_disable;
uniform sampler2D near_shore : filter_linear, repeat_disable;
uniform sampler2D near_waterlines : hint_default_black, filter_linear, repeat_disable;
uniform sampler2D moving_waterlines : hint_default_black, filter_linear, repeat_disable;
// The same for all of the water, where that is wider.
uniform vec4 whole_area;
uniform sampler2D whole_shore : filter_linear, repeat_disable;
uniform sampler2D whole_waterlines : hint_default_black, filter_linear, repeat_disable;
uniform float waterline_reach;

uniform mat4 water_from_world;  // To a space in which the water spans -1 to 1 along X and Z.
uniform vec4 water_bounds;      // Its least and greatest X and Z.
uniform float water_level;
uniform float greatest_lift;
uniform float mesh_cells;
uniform vec4 wind_force;  // Its direction, swell and ripples.
uniform vec3 wind_drops;  // The seconds, the rain and the strength of its drops.

varying vec3 world_position;

InteractionArea areaOf(vec4 numbers) { return InteractionArea(numbers.xy, numbers.z, numbers.w, vec4(1.0), vec4(0.0)); }

Wind waterWind() { return Wind(wind_force.xy, wind_force.z, wind_force.w, wind_drops.x, wind_drops.y, wind_drops.z); }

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
	float lift = disturbanceAt(interaction_texture, areaOf(near_area), point).height;
	lift += swellAt(waterWind(), point).x * inset.x * inset.y;
	VERTEX = vec3(point.x, water_level + clamp(lift, -greatest_lift, greatest_lift), point.y);
	NORMAL = vec3(0.0, 1.0, 0.0);
	world_position = VERTEX;
}

// The material thinks in rays from an eye, so to it an orthogonal camera is one that is far away.
const float kOrthogonalMetres = 500.0;

Screen screenOf(mat4 projection, mat4 view, mat4 camera, vec2 pixels, vec2 uv, vec3 position, float depth) {
	vec3 forward = -camera[2].xyz;
	vec3 across = camera[0].xyz * 2.0 / projection[0].x;
	vec3 down = camera[1].xyz * 2.0 / projection[1].y;
	vec3 eye = camera[3].xyz;
	vec2 axis = 0.5 - 0.5 * projection[2].xy;
	vec2 depthTerms = vec2(projection[3].z, projection[2].z);
	if (projection[3].w > 0.5) {
		across /= kOrthogonalMetres;
		down /= kOrthogonalMetres;
		eye = position - forward * kOrthogonalMetres;
		axis = uv;
		depthTerms = projection[2].z * vec2(square(kOrthogonalMetres), kOrthogonalMetres) - vec2(0.0, depth);
	}
	const float kSameCameraMetres = 0.5;
	bool mirrored = mirror_eye.w > 0.5 && distance(mirror_eye.xyz, camera[3].xyz) < kSameCameraMetres;
	mat3 rays = mat3(across, down, forward - across * axis.x - down * axis.y);
	return Screen(projection * view, rays, eye, forward, pixels, pixels.y / length(down), depthTerms.x, depthTerms.y, false, mirrored);
}

// The metres to the shore, the depth, and the nearness of what stands in the water.
vec3 mappedAt(vec2 point) {
	vec2 uv = areaUv(areaOf(near_area), point);
	if (uv == clamp(uv, 0.0, 1.0)) {
		float nearness = max(textureLod(near_waterlines, uv, 0.0).x, textureLod(moving_waterlines, uv, 0.0).x);
		return vec3(textureLod(near_shore, uv, 0.0).xy, nearness);
	}
	uv = areaUv(areaOf(whole_area), point);
	return vec3(textureLod(whole_shore, uv, 0.0).xy, textureLod(whole_waterlines, uv, 0.0).x);
}

WaterPixel pixelOf(Screen screen, vec2 uv, vec3 position) {
	vec3 mapped = mappedAt(position.xz);
	float openWater = 1.0 - mapped.z;
	float toObject = mapped.z > 0.0 ? openWater * waterline_reach : kNothingNear;

	// What the maps lack, such as a skinned mesh, stands well off their bed. It gets its foam from
	// the depth difference.
	const float kClearOfBed = 0.2;
	vec3 seen = screen.eye + rayThrough(screen, uv) * eyeDepthAt(scene_depth, screen, uv);
	if (mapped.z <= 0.0 && seen.y > water_level - mappedAt(seen.xz).y + kClearOfBed) toObject = distance(seen, position);

	// What hangs over water with no bed is mapped as land, but no shore is there.
	const float kClearOfLand = 0.5;
	if (mapped.x < 0.0 && seen.y < water_level - kClearOfLand) mapped.xy = vec2(kNothingNear);

	float eyeDepth = dot(position - screen.eye, screen.forward);
	return WaterPixel(uv, eyeDepth, water_level, 1.0, false, min(mapped.y, 1.0), mapped.x, toObject, openWater);
}

void fragment() {
	const float kEdgeSlack = 1.001;
	vec2 local = abs((water_from_world * vec4(world_position, 1.0)).xz);
	if (max(local.x, local.y) > kEdgeSlack) discard;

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
