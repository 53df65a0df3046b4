@tool
extends MultiMeshInstance3D
## The drops that splashes throw up. Each is given a start, and its shader does the rest.

const SHADER := preload("droplets.gdshader")
const MOST := 512
const DROPS_AT_FULL_STRENGTH := 40.0
const STRONGEST := 2.0
const FARTHEST_THROW := 4.0

var _material := ShaderMaterial.new()
var _random := RandomNumberGenerator.new()  # So as not to use up the game's own sequence.
var _next := 0


func _init() -> void:
	top_level = true
	physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	extra_cull_margin = FARTHEST_THROW
	multimesh = MultiMesh.new()
	multimesh.transform_format = MultiMesh.TRANSFORM_3D
	multimesh.use_custom_data = true
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = MOST
	multimesh.visible_instance_count = 0
	_random.seed = 1
	_material.shader = SHADER
	material_override = _material
	ThawLight.shine_on(_material)


func set_clock(seconds: float) -> void:
	_material.set_shader_parameter(&"clock", seconds)


func throw(at: Vector3, radius: float, strength: float, seconds: float) -> void:
	var force := minf(strength, STRONGEST)
	var rise := 1.0 + 1.3 * force
	for i: int in maxi(int(DROPS_AT_FULL_STRENGTH * force), 0):
		var outward := Vector3.RIGHT.rotated(Vector3.UP, _random.randf() * TAU)
		var start := at + outward * radius * _random.randf_range(0.4, 1.0)
		var velocity := outward * rise * _random.randf_range(0.1, 0.45)
		velocity.y = rise * _random.randf_range(0.45, 1.25)
		var size := _random.randf_range(0.004, 0.013) * (1.0 + radius)
		multimesh.set_instance_transform(_next, Transform3D(Basis.IDENTITY * size, start))
		var launch := Color(velocity.x, velocity.y, velocity.z, seconds)
		multimesh.set_instance_custom_data(_next, launch)
		multimesh.visible_instance_count = maxi(multimesh.visible_instance_count, _next + 1)
		_next = (_next + 1) % MOST
