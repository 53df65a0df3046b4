extends Node3D
## Smoke that rises from this node, and the snow and the rain that fall round the camera.

const PUFFS := 40
const EVERYWHERE := AABB(-1000.0 * Vector3.ONE, 2000.0 * Vector3.ONE)

@export var flakes := 0
@export var raindrops := 0


func _ready() -> void:
	var material := ShaderMaterial.new()
	material.shader = preload("particles.gdshader")
	material.render_priority = 1  # After the water.
	material.set_shader_parameter(&"puffs", PUFFS)
	material.set_shader_parameter(&"flakes", flakes)
	material.set_shader_parameter(&"chimney", global_position)
	ThawLight.shine_on(material)

	var quads := MultiMesh.new()
	quads.transform_format = MultiMesh.TRANSFORM_3D
	quads.mesh = QuadMesh.new()
	quads.instance_count = PUFFS + flakes + raindrops
	quads.custom_aabb = EVERYWHERE
	var drawn := MultiMeshInstance3D.new()
	drawn.multimesh = quads
	drawn.material_override = material
	drawn.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	add_child(drawn)
