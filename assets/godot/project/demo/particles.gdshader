// Thaw's smoke, flakes and rain, on the copies of a quad.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_draw_never, fog_disabled;

#include "res://addons/thaw/shaders/render/airborne.gdshaderinc"
#include "res://addons/thaw/light/lighting.gdshaderinc"

// The first copies are puffs, the next flakes, and the rest raindrops.
uniform int puffs;
uniform int flakes;
uniform vec3 chimney;

void vertex() {
	const float kInTheSun = 1.0;
	Lighting lighting = thawLightingAt(TIME);
	Particle particle = fallingParticle(lighting, CAMERA_POSITION_WORLD, -INV_VIEW_MATRIX[2].xyz, INSTANCE_ID, INSTANCE_ID < puffs + flakes);
	if (INSTANCE_ID < puffs) particle = smokePuff(lighting, chimney, INSTANCE_ID, puffs);
	UV = UV * 2.0 - 1.0;
	float focalPixels = 0.5 * VIEWPORT_SIZE.y * abs(PROJECTION_MATRIX[1][1]);
	ParticleCorner corner = particleCorner(particle, UV, PROJECTION_MATRIX * VIEW_MATRIX, VIEWPORT_SIZE, focalPixels);
	POSITION = corner.clip;
	COLOR = vec4(particle.albedo * lightOnParticle(lighting, particle.position, kInTheSun), corner.opacity);
}

void fragment() {
	ALBEDO = COLOR.rgb;
	ALPHA = COLOR.a * particleDisc(UV);
}
