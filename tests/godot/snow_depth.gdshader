// Thaw's snow-depth map of a square, read as the ground's material reads it. Half a metre is added, to keep it positive.
shader_type canvas_item;

#include "res://addons/thaw/snow/field.gdshaderinc"

uniform sampler2D noise : filter_linear, repeat_enable;
uniform vec2 centre;
uniform float side;

void fragment() {
	SnowParams snow = snowParams();
	vec2 point = centre + (UV - 0.5) * side;
	float metres = pressedDepth(snow, noise, point, depthAt(point, levelFor(point, 1e-4))) * snow.displacement;
	COLOR = vec4(vec3(metres + 0.5), 1.0);
}
