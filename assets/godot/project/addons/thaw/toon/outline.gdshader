// The outline, as an inverted hull: the next pass of surface.gdshader, whose defines it takes.
shader_type spatial;
render_mode skip_vertex_transform, cull_front, unshaded, fog_disabled;

#include "res://addons/thaw/shaders/effects/toon/material/outline.gdshaderinc"
#include "res://addons/thaw/toon/vertex.gdshaderinc"
#include "res://addons/thaw/light/lighting.gdshaderinc"

varying vec3 line_own;
varying vec4 line_tint_and_opacity;

void vertex() {
	const float kThinnestLinePixels = 0.33;
	const float kInTheSun = 1.0;
	vec3 hull = vec3(0.0);
	// The line casts no shadow: there, all its triangles shrink to one point.
	if (!IN_SHADOW_PASS) {
		ToonParams toon = toonParams();
		Lighting lighting = thawLightingAt(TIME);
		PlacedVertex v = PLACE_VERTEX(toon, lighting);
		vec3 fromEye = v.displaced.position - CAMERA_POSITION_WORLD;
		float width = outlineWidth(toon, length(fromEye), VIEWPORT_SIZE.y * v.pixel);
		width *= lineFade(width / v.pixel, kThinnestLinePixels);
		bool parallel = PROJECTION_MATRIX[3][3] == 1.0;
		vec3 eye = parallel ? v.displaced.position + INV_VIEW_MATRIX[2].xyz * length(fromEye) : CAMERA_POSITION_WORLD;
		hull = hullPosition(v.displaced, v.mesh.lipRing, width, eye);

		OutlineColor color = outlineColor(toon, lighting, v.mesh, v.displaced, kInTheSun);
		Haze haze = hazeAlong(lighting, fromEye);
		line_own = color.own * haze.transmittance + haze.inscatter;
		line_tint_and_opacity = vec4(color.tint * haze.transmittance, v.mesh.opacity);
	}
	VERTEX = (VIEW_MATRIX * vec4(hull, 1.0)).xyz;
}

void fragment() {
	vec4 texel = texture(own_texture, ownUv(UV)) * clamp(line_tint_and_opacity, 0.0, 1.0);
	ALBEDO = max(line_own, 0.0) + texel.rgb;
#ifdef CUT_OUT
	ALPHA = texel.a;
	ALPHA_SCISSOR_THRESHOLD = own_alpha_cutoff;
#endif
}
