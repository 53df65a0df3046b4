// A drop on its way up and down again. Its custom data is its first velocity, and when it was thrown.
shader_type spatial;
render_mode unshaded, skip_vertex_transform, cull_disabled;

#include "res://addons/thaw/light/lighting.gdshaderinc"

uniform float clock;

varying flat float opacity;

void vertex() {
	float age = clock - INSTANCE_CUSTOM.w;
	float life = 2.0 * INSTANCE_CUSTOM.y / kGravity + 0.05;
	vec3 position = MODEL_MATRIX[3].xyz + (INSTANCE_CUSTOM.xyz - vec3(0.0, 0.5 * kGravity * age, 0.0)) * age;
	vec4 centre = VIEW_MATRIX * vec4(position, 1.0);

	// A drop smaller than a pixel is drawn larger and fainter, so that it does not flicker.
	float pixelMetres = 2.0 * (PROJECTION_MATRIX * centre).w / abs(PROJECTION_MATRIX[1].y * VIEWPORT_SIZE.y);
	float radius = MODEL_MATRIX[0].x;
	float drawn = max(radius, pixelMetres);
	opacity = 0.9 * ramp(life, 0.7 * life, age) * radius / drawn;
	VERTEX = centre.xyz + VERTEX * (opacity > 0.0 ? 2.0 * drawn : 0.0);
}

void fragment() {
	Lighting lighting = thawLightingAt(clock);
	vec2 corner = 2.0 * UV - 1.0;
	ALBEDO = vec3(0.8, 0.95, 1.0) * (1.25 * lighting.skyAmbient + 0.7 * lighting.sunColor);
	ALPHA = opacity * ramp(1.0, 0.35, dot(corner, corner));
}
