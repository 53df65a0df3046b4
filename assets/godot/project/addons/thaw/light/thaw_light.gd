@tool
class_name ThawLight
extends Resource
## The light of the sky and the air, for Thaw's materials.
##
## The sun is the scene's first visible [DirectionalLight3D]. The rest comes from the light of the
## scene's [ThawSky], or with none from the light that Thaw exported.

const EXPORTED := "res://addons/thaw/tuned/light.tres"

## The light of the [ThawSky] that is in the scene, if there is one.
static var of_sky: ThawLight
static var _exported: ThawLight
static var _materials: Array[WeakRef] = []
static var _suns: Array[DirectionalLight3D] = []
static var _uniforms: Dictionary[StringName, Variant] = {}

@export_group("Shade")
## The light on a level surface in shadow.
@export_color_no_alpha var sky_ambient := Color(0.55, 0.65, 0.85)
## The light that comes up from the ground.
@export_color_no_alpha var ground_ambient := Color(0.6, 0.63, 0.72)

@export_group("Sky")
## The sky overhead.
@export_color_no_alpha var zenith := Color(0.25, 0.5, 0.83)
## The sky at the horizon, and the haze far off.
@export_color_no_alpha var horizon := Color(0.8, 0.89, 0.98)
## The sky round the sun.
@export_color_no_alpha var sun_glow := Color(1.0, 0.95, 0.85)
## 0 by day and 1 by night, when stars show and windows are brighter.
@export_range(0.0, 1.0) var night := 0.0
## How far cloud hides the sun's disc and the sky.
@export_range(0.0, 1.0) var overcast := 0.0

@export_group("Air")
## The haze close by.
@export_color_no_alpha var near_air := Color(0.7, 0.8, 0.98)
## How quickly distance pales.
@export_range(0.0, 0.3, 0.0001, "exp", "suffix:/m") var haze_density := 0.0007
## Along X and Z. It tilts the cover, and raises small waves.
@export_custom(PROPERTY_HINT_NONE, "suffix:m/s") var wind := Vector2.ZERO


static func current() -> ThawLight:
	if of_sky:
		return of_sky
	if not _exported:
		_exported = load(EXPORTED)
	return _exported


## Gives a material the uniforms of lighting.gdshaderinc, and keeps them up to date.
static func shine_on(material: ShaderMaterial) -> void:
	if not RenderingServer.frame_pre_draw.is_connected(_follow_scene):
		RenderingServer.frame_pre_draw.connect(_follow_scene)
		var tree := Engine.get_main_loop() as SceneTree
		tree.node_added.connect(_note_sun)
		tree.root.tree_exiting.connect(_stop)
		for node: Node in tree.root.find_children("*", "DirectionalLight3D", true, false):
			_note_sun(node)
		_follow_scene()
	if _materials.size() == nearest_po2(_materials.size()):
		_forget_freed_materials()
	_materials.append(weakref(material))
	for uniform: StringName in _uniforms:
		material.set_shader_parameter(uniform, _uniforms[uniform])


static func _stop() -> void:
	RenderingServer.frame_pre_draw.disconnect(_follow_scene)
	# Godot 4.6 can hang if it quits while materials wait to be compiled. This queues behind them.
	WorkerThreadPool.wait_for_task_completion(WorkerThreadPool.add_task(OS.get_thread_caller_id))


static func _note_sun(node: Node) -> void:
	var sun := node as DirectionalLight3D
	if sun:
		_suns.append(sun)
		sun.tree_exiting.connect(func() -> void: _suns.erase(sun), CONNECT_ONE_SHOT)


static func _is_shining(sun: DirectionalLight3D) -> bool:
	if not sun.is_visible_in_tree() or sun.sky_mode == DirectionalLight3D.SKY_MODE_SKY_ONLY:
		return false
	# The editor has more lights, in the previews of its inspector.
	var edited := sun.get_tree().edited_scene_root
	return not edited or sun.get_world_3d() == edited.get_viewport().find_world_3d()


static func _follow_scene() -> void:
	var index := _suns.find_custom(_is_shining)
	var uniforms := current().uniforms_under(_suns[index] if index >= 0 else null)
	if uniforms == _uniforms:
		return
	_forget_freed_materials()
	for uniform: StringName in uniforms:
		if uniforms[uniform] == _uniforms.get(uniform):
			continue
		for held: WeakRef in _materials:
			var material: ShaderMaterial = held.get_ref()
			material.set_shader_parameter(uniform, uniforms[uniform])
	_uniforms = uniforms


static func _forget_freed_materials() -> void:
	_materials.assign(_materials.filter(func(held: WeakRef) -> bool: return held.get_ref() != null))


static func _linear(color: Color) -> Vector3:
	var linear := color.srgb_to_linear()
	return Vector3(linear.r, linear.g, linear.b)


## The uniforms of lighting.gdshaderinc. [param sun] may be null.
func uniforms_under(sun: DirectionalLight3D) -> Dictionary[StringName, Variant]:
	return {
		&"light_sun_direction": sun.global_basis.z.normalized() if sun else Vector3.UP,
		&"light_sun_color": _linear(sun.light_color) * sun.light_energy if sun else Vector3.ZERO,
		&"light_sky_ambient": _linear(sky_ambient),
		&"light_ground_ambient": _linear(ground_ambient),
		&"light_zenith": _linear(zenith),
		&"light_horizon": _linear(horizon),
		&"light_sun_glow": _linear(sun_glow),
		&"light_near_air": _linear(near_air),
		&"light_haze_density": haze_density,
		&"light_night": night,
		&"light_overcast": overcast,
		&"light_wind": wind,
	}
