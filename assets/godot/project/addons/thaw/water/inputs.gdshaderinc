// The uniforms that ThawWater sets, and the arguments of Thaw's water material as they follow from those.
#include "res://addons/thaw/shaders/effects/water/material/surface.gdshaderinc"
#include "res://addons/thaw/shaders/params/water_block.gdshaderinc"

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

InteractionArea areaOf(vec4 numbers) { return InteractionArea(numbers.xy, numbers.z, numbers.w, vec4(1.0), vec4(0.0)); }

Wind waterWind() { return Wind(wind_force.xy, wind_force.z, wind_force.w, wind_drops.x, wind_drops.y, wind_drops.z); }

// The swell counts by this share.
float surfaceHeight(vec2 point, float swellShare) {
	float lift = disturbanceAt(interaction_texture, areaOf(near_area), point).height + swellAt(waterWind(), point).x * swellShare;
	return water_level + clamp(lift, -greatest_lift, greatest_lift);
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

bool isOverWater(vec3 position) {
	const float kEdgeSlack = 1.001;
	vec2 local = abs((water_from_world * vec4(position, 1.0)).xz);
	return max(local.x, local.y) < kEdgeSlack;
}
