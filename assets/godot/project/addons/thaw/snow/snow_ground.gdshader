// The snow's material in Godot. This file finds the point and its inputs, and Thaw's own functions do the rest.
shader_type spatial;
render_mode world_vertex_coords, ambient_light_disabled, fog_disabled;

#include "res://addons/thaw/snow/field.gdshaderinc"
#include "res://addons/thaw/light/light.gdshaderinc"
#include "res://addons/thaw/shaders/effects/snow/material/lighting.gdshaderinc"
#include "res://addons/thaw/shaders/effects/snow/material/maps.gdshaderinc"
#include "res://addons/thaw/shaders/render/terrain/bare.gdshaderinc"
#include "res://addons/thaw/shaders/render/terrain/lod.gdshaderinc"
#include "res://addons/thaw/shaders/render/terrain/thaw_without_pack.gdshaderinc"
#include "res://addons/thaw/shaders/render/terrain/thawed_earth.gdshaderinc"

uniform sampler2D snow_map : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2D snow_normal_map : filter_linear_mipmap_anisotropic;
uniform sampler2D snow_roughness_map : filter_linear_mipmap_anisotropic;
uniform sampler2D snow_dirt_map : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2D snow_dirt_normal_map : filter_linear_mipmap_anisotropic;
uniform sampler2D snow_dirt_roughness_map : filter_linear_mipmap_anisotropic;
uniform sampler2D snow_shore_map : source_color, filter_linear_mipmap_anisotropic;
uniform sampler2D snow_shore_normal_map : filter_linear_mipmap_anisotropic;
uniform sampler2D snow_shore_roughness_map : filter_linear_mipmap_anisotropic;
uniform sampler2D snow_noise_map : filter_linear_mipmap;

uniform sampler2D ground_noise : filter_linear;
uniform sampler2D ground_heights : filter_linear, repeat_disable;
uniform vec4 ground_area;  // Its corner and its size.
uniform float ground_height;
uniform float ground_water_level = -10000.0;
uniform float ground_thaw;
uniform vec4 ground_shades[8];  // Under each of a few bodies: X, Z, a radius, and the share of the sky that it hides.
uniform int ground_shade_count;

uniform float patch_cells;
uniform vec3 patch_eye;  // Its Y is the height above the ground. The shadow pass uses the same eye.
uniform float patch_edge_per_metre;

varying vec2 unsunk;  // The point's X and Z before it sank.

float heightAt(vec2 point) {
	vec2 samples = vec2(textureSize(ground_heights, 0));
	vec2 uv = ((point - ground_area.xy) / ground_area.zw * (samples - 1.0) + 0.5) / samples;
	return ground_height + textureLod(ground_heights, uv, 0.0).r;
}

Terrain terrainAt(vec2 point) {
	vec2 cell = ground_area.zw / vec2(textureSize(ground_heights, 0) - 1);
	vec2 across = vec2(cell.x, 0.0);
	vec2 along = vec2(0.0, cell.y);
	vec2 rise = vec2(heightAt(point + across) - heightAt(point - across), heightAt(point + along) - heightAt(point - along));
	vec2 slope = rise / (2.0 * cell);
	float height = heightAt(point);
	float fromWater = min(shoreAtLevel(height, ground_water_level), 1.0);
	return Terrain(height, slope, max(fromWater, 0.0) * snowHeldOn(length(slope)), fromWater, 0.0);
}

// The share of its depth that the snow has left.
float depthAfterThaw(vec2 point, Terrain terrain) {
	if (ground_thaw == 0.0) return 1.0;
	return snowLeftWithoutPack(ground_noise, ground_thaw, point, terrain, ground_height, 0.0).depth / max(terrain.cover, 0.001);
}

float wantedEdge(vec2 point) {
	return distance(vec3(point.x, 0.0, point.y), patch_eye) * patch_edge_per_metre;
}

// It runs in the shadow pass too, which is why marks cast shadows.
void vertex() {
	const float kLongestSkirt = 0.3;
	const float kSinkPerWidth = 0.0008;  // Of a shadow map.
	SnowParams snow = snowParams();
	bool isSkirt = VERTEX.y < -0.5;
	float cell = MODEL_MATRIX[0].x / patch_cells;
	// Before a patch gives way to a coarser one, its odd vertices slide onto the even ones (Strugar's CDLOD, 2009).
	vec2 odd = mod(round((VERTEX.xz - MODEL_MATRIX[3].xz) / cell), 2.0);
	vec2 point = VERTEX.xz - odd * cell * saturate(2.5 * wantedEdge(VERTEX.xz) / cell - 3.75);
	point = min(point, ground_area.xy + ground_area.zw);

	Terrain terrain = terrainAt(point);
	float edge = wantedEdge(point);
	float depth = pressedDepth(snow, snow_noise_map, point, min(depthAt(point, levelFor(point, 0.5 * edge)), 1.0));
	// Marks too far off for the mesh to resolve flatten out, and live on in the shading.
	depth *= ramp(kFlatEdge * snow.displacement, kFlatteningEdge * snow.displacement, edge);
	depth = 1.0 - (1.0 - depth) * depthAfterThaw(point, terrain);
	if (IN_SHADOW_PASS && !snow.displaceShadows) depth = 1.0;
	NORMAL = normalFromSlope(terrain.slope);
	VERTEX = displace(snow, vec3(point.x, terrain.height, point.y), NORMAL, depth * terrain.cover);
	if (isSkirt) VERTEX.y -= min(cell, kLongestSkirt);
	// Under a low sun, the ground would shadow itself in stripes. So in the sun's map it lies a few texels deeper.
	if (IN_SHADOW_PASS && PROJECTION_MATRIX[3][3] == 1.0) VERTEX -= NORMAL * (kSinkPerWidth * 2.0 / abs(PROJECTION_MATRIX[0][0]));
	unsunk = point;
}

// `given` says which of the three maps there are. With none, the result is white and flat, and has this `smoothness`.
MapSample sampleMaps(SnowParams snow, bvec3 given, vec3 color, vec2 normal, float roughness, float smoothness) {
	return MapSample(given.x ? color : vec3(1.0), given.y ? slopeFromNormalMap(snow, normal) : vec2(0.0),
			given.z ? 1.0 - roughness : smoothness);
}

#define MAPS_AT(uv, color, normal, roughness) texture(color, uv).rgb, texture(normal, uv).rg, texture(roughness, uv).g

GroundMaps groundMapsAt(SnowParams snow, vec2 point, float fromWater) {
	GroundMaps maps = GroundMaps(kNoMaps, kNoMaps, kNoMaps);
	maps.untouched.smoothness = snow.smoothness;
	maps.soil.smoothness = snow.packedSmoothness;
	maps.bare.smoothness = kBareSmoothness;
	bvec3 given = bvec3(snow.mapGiven, snow.normalMapGiven, snow.roughnessMapGiven);
	if (any(given)) {
		vec2 uv = point / snow.mapSize;
		maps.untouched = sampleMaps(snow, given, MAPS_AT(uv, snow_map, snow_normal_map, snow_roughness_map), snow.smoothness);
	}
	given = bvec3(snow.dirtMapGiven, snow.dirtNormalMapGiven, snow.dirtRoughnessMapGiven);
	if (any(given)) {
		vec2 uv = point / soilMapSize(snow);
		maps.soil = sampleMaps(snow, given, MAPS_AT(uv, snow_dirt_map, snow_dirt_normal_map, snow_dirt_roughness_map), snow.packedSmoothness);
	}
	given = bvec3(snow.shoreMapGiven, snow.shoreNormalMapGiven, snow.shoreRoughnessMapGiven);
	if (any(given)) {
		vec2 uv = point / snow.shoreMapSize;
		MapSample mapped = sampleMaps(snow, given, MAPS_AT(uv, snow_shore_map, snow_shore_normal_map, snow_shore_roughness_map), kBareSmoothness);
		maps.bare = nearWaterOnly(mapped, fromWater, kBareSmoothness);
	}
	return maps;
}

// A print's wall is lower than the bias of most shadow maps, so a few steps through the field, towards the sun, add
// the shadow that the map misses. `metres` is the depth of a full press.
float sunPastWalls(SnowParams snow, SnowPoint at, float level, float metres, vec3 toSun) {
	const int kSteps = 8;
	const float kLongestShadow = 0.5;
	const float kSoftness = 0.008;
	if (!snow.displaceShadows || snow.flatFallback || shapeOnLevel(at.point, field_last_level) == vec4(0.0)) return 1.0;
	int finest = int(level + 0.5);
	float here = depthOnLevel(at.point, finest);
	float climb = max(toSun.y - dot(toSun.xz, at.groundSlope), 0.02);
	float reach = min((max(here, 0.0) + 0.8 * snow.berm) * metres / climb, kLongestShadow);
	float sunlit = 1.0;
	for (int i = 1; i <= kSteps; i++) {
		float along = reach * float(i) / float(kSteps);
		float clearance = climb * along + (depthOnLevel(at.point + toSun.xz * along, finest) - here) * metres;
		sunlit = min(sunlit, ramp(-kSoftness - 0.5 * at.pixel, 0.25 * along * climb, clearance));
	}
	return sunlit;
}

float skyHiddenAt(vec2 point) {
	float hidden = 0.0;
	for (int i = 0; i < min(ground_shade_count, ground_shades.length()); i++) {
		vec4 shade = ground_shades[i];
		hidden = max(hidden, shade.w * ramp(1.0, 0.3, distance(point, shade.xy) / shade.z));
	}
	return hidden;
}

// A step between pixels, slid along the line of sight onto the untouched ground, so that it is the same on a wall.
vec2 onGround(vec3 move, vec3 toEye, vec3 up) {
	return move.xz - toEye.xz * dot(up, move) / max(dot(up, toEye), 0.02);
}

void fragment() {
	SnowParams snow = snowParams();
	Lighting lighting = thawLighting();
	vec3 fromEye = mat3(INV_VIEW_MATRIX) * VERTEX;
	vec3 toEye = mat3(INV_VIEW_MATRIX) * VIEW;
	Terrain terrain = terrainAt(unsunk);
	vec3 up = normalFromSlope(terrain.slope);
	mat2 groundFromPixel = mat2(onGround(dFdx(fromEye), toEye, up), onGround(dFdy(fromEye), toEye, up));
	float pixel = pixelWidth(groundFromPixel);
	float level = levelFor(unsunk, pixel);
	MarkShape mark = inThinSnow(markAt(snow, unsunk, level), terrain.cover);
	mark.gradient *= slopeShare(pixel) * unslumpedShare(ground_thaw);
	SnowPoint at = SnowPoint(unsunk, terrain.slope, terrain.cover, mark, pixel, -VERTEX.z);

	SnowSlopes slopes = addNoiseFloor(snow, snow_noise_map, at, markSlopes(snow, at));
	slopes = addGrain(snow, ground_noise, at, addWindRelief(snow, ground_noise, at, slopes));
	vec2 slope = mix(terrain.slope, slopes.total, ramp(-1.4, -0.3, terrain.shore));
	BareGround bare = bareGround(snow, ground_noise, kAnyGround, unsunk, terrain, pixel, slope);
	ThawedEarth earth = ThawedEarth(bare, 0.0);
	if (ground_thaw > 0.0) {
		SnowLeft left = snowLeftWithoutPack(ground_noise, ground_thaw, unsunk, terrain, ground_height, pixel);
		earth = withBareOnTop(thawedEarth(snow, ground_noise, left, unsunk, pixel, max(mark.depth, 0.0), slope), bare);
	}
	slopes.total = slope;
	GroundMaps maps = groundMapsAt(snow, unsunk, terrain.shore);
	slopes = addMapRelief(snow, at, slopes, maps, earth.ground.share);

	SnowSurface surface = snowSurface(snow, at, slopes, maps.untouched.color, maps.soil.color);
	surface.smoothness = mix(maps.untouched.smoothness, maps.soil.smoothness, surface.trodden);
	layBare(surface, earth, maps.bare);
	surface.occlusion = skyHiddenAt(unsunk);

	float metres = snow.displacement * terrain.cover * depthAfterThaw(unsunk, terrain);
	float throughCloud = kSunSpreadByCloud * lighting.overcast;
	float inShade = sunOnSurface(surface, throughCloud);
	float inSun = sunOnSurface(surface, mix(sunPastWalls(snow, at, level, metres, lighting.sunDirection), 1.0, throughCloud));
	vec3 shaded = shadeSnow(snow, lighting, surface, toEye, inShade);
	vec3 sunlit = shadeSnow(snow, lighting, surface, toEye, inSun);
	sunlit += sparkle(snow, lighting, at, surface, groundFromPixel, toEye, inSun);
	shaded = applyHaze(lighting, shaded, fromEye);
	sunlit = applyHaze(lighting, sunlit, fromEye);
	THAW_SHOW(shaded, sunlit, surface.albedo)
	NORMAL = mat3(VIEW_MATRIX) * surface.normal;
}
