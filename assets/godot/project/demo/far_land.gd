@tool
extends MeshInstance3D
## The hills and mountains beyond the snow ground, in that ground's snow.

const NOISE := preload("res://addons/thaw/textures/noise.png")

@export var ground: ThawSnowGround

var _material := ShaderMaterial.new()


func _ready() -> void:
	_material.shader = preload("far_land.gdshader")
	_material.set_shader_parameter(&"noise_texture", NOISE)
	_material.set_shader_parameter(&"thaw", ThawToon.WEATHER.thaw)
	ThawLight.shine_on(_material)
	ground.params.apply_to(_material)
	ground.params.changed.connect(ground.params.apply_to.bind(_material))
	RenderingServer.instance_geometry_set_material_override(get_instance(), _material.get_rid())
