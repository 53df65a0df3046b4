@tool
class_name ThawSky
extends WorldEnvironment
## Thaw's sky and tone mapping, and the [ThawLight] that its materials are lit by.
##
## The materials work without it, under any environment. With it, the picture matches Thaw's. It
## makes its own [member WorldEnvironment.environment] and [member WorldEnvironment.compositor].

const SHADER := preload("sky.gdshader")
const NOISE := preload("res://addons/thaw/textures/noise.png")
const PUFFS := preload("res://addons/thaw/textures/puffs.png")

## The colours of the sky, the shade and the air. With none, it is the light that Thaw exported.
@export var light: ThawLight:
	set(value):
		light = value
		if is_inside_tree():
			ThawLight.of_sky = light
## How the picture is exposed and graded.
@export var tone: ThawTone:
	set(value):
		tone = value
		compositor.compositor_effects = [tone] if tone else []
## How much of the sky has clouds.
@export_range(0.0, 1.0) var clouds := 0.45:
	set(value):
		clouds = value
		_material.set_shader_parameter(&"clouds", clouds)

@export_group("Panorama")
## An equirectangular image that replaces the built-in sky. It does not change the light.
@export var panorama: Texture2D:
	set(value):
		panorama = value
		_material.set_shader_parameter(&"panorama", panorama)
		_material.set_shader_parameter(&"has_panorama", panorama != null)
## At 0 the image's middle lies towards -Z.
@export_range(0.0, 360.0, 0.1, "degrees") var panorama_turn := 0.0:
	set(value):
		panorama_turn = value
		_material.set_shader_parameter(&"panorama_turn", deg_to_rad(panorama_turn))
@export_range(0.0, 8.0) var panorama_strength := 1.0:
	set(value):
		panorama_strength = value
		_material.set_shader_parameter(&"panorama_strength", panorama_strength)
## Haze that climbs the image from the horizon, to meet the hazy land.
@export_range(0.0, 19.0) var panorama_haze := 0.0:
	set(value):
		panorama_haze = value
		_material.set_shader_parameter(&"extra_haze", panorama_haze)

var _material := ShaderMaterial.new()


func _init() -> void:
	_material.shader = SHADER
	_material.set_shader_parameter(&"noise_texture", NOISE)
	_material.set_shader_parameter(&"puffs_texture", PUFFS)
	_material.set_shader_parameter(&"clouds", clouds)
	_material.set_shader_parameter(&"panorama_strength", panorama_strength)
	compositor = Compositor.new()
	environment = Environment.new()
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.radiance_size = Sky.RADIANCE_SIZE_32
	environment.sky.process_mode = Sky.PROCESS_MODE_QUALITY
	environment.sky.sky_material = _material


func _enter_tree() -> void:
	ThawLight.of_sky = light


func _ready() -> void:
	ThawLight.shine_on(_material)


func _exit_tree() -> void:
	if ThawLight.of_sky == light:
		ThawLight.of_sky = null


func _validate_property(property: Dictionary) -> void:
	if property.name in ["environment", "compositor"]:
		property.usage = PROPERTY_USAGE_NONE
