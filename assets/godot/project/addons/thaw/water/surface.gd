@tool
extends MeshInstance3D
## Draws the water: its grid from the air, and the whole picture while the camera is under it.

const ABOVE := preload("water.gdshader")
const BELOW := preload("underwater.gdshader")
const NOISE: Texture2D = preload("res://addons/thaw/textures/noise.png")

var params: ThawWaterParams:
	set = _set_params

var _material := ShaderMaterial.new()
var _plane := PlaneMesh.new()
var _underwater: MeshInstance3D  # It is made when first needed, as its shader is slow to compile.


func _init() -> void:
	_material.shader = ABOVE
	_material.set_shader_parameter(&"noise_texture", NOISE)
	ThawLight.shine_on(_material)
	_dress(self, _plane, _material)
	top_level = true
	visible = false


func set_uniforms(uniforms: Dictionary) -> void:
	for uniform: StringName in uniforms:
		_material.set_shader_parameter(uniform, uniforms[uniform])


func set_submerged(submerged: bool) -> void:
	if submerged and _underwater == null:
		var material := ShaderMaterial.new()
		material.shader = BELOW
		_underwater = MeshInstance3D.new()
		_dress(_underwater, QuadMesh.new(), material)
		add_child(_underwater)
	if _underwater == null or not (submerged or _underwater.visible):
		return
	_underwater.visible = submerged
	_underwater.custom_aabb = custom_aabb.grow(custom_aabb.get_longest_axis_size())
	var below := _underwater.material_override as ShaderMaterial
	for uniform: Dictionary in BELOW.get_shader_uniform_list():
		var key: StringName = uniform.name
		below.set_shader_parameter(key, _material.get_shader_parameter(key) if submerged else null)


static func _dress(instance: MeshInstance3D, shape: Mesh, material: ShaderMaterial) -> void:
	material.render_priority = Material.RENDER_PRIORITY_MIN  # It is opaque to all that follows.
	instance.mesh = shape
	instance.material_override = material
	instance.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	instance.gi_mode = GeometryInstance3D.GI_MODE_DISABLED


func _set_params(value: ThawWaterParams) -> void:
	if value == params:
		return
	if params:
		params.changed.disconnect(_show_params)
	params = value
	params.changed.connect(_show_params)
	_show_params()


func _show_params() -> void:
	params.apply_to(_material)
	_material.set_shader_parameter(&"mesh_cells", params.grid)
	if _plane.subdivide_width != params.grid + 1:
		_plane.subdivide_width = params.grid + 1
		_plane.subdivide_depth = params.grid + 1
