@tool
class_name ThawToon
extends Node
## Draws its parent's meshes with banded light, an outline, and a cover that grows.
##
## Add it as a child of a [MeshInstance3D] or a [MultiMeshInstance3D], or of any node above some,
## such as an imported model. They keep their own colours and textures. It changes no property of
## theirs, so removing it gives their old look back. It leaves alone a mesh that has a
## [ShaderMaterial], and a branch that has a [ThawToon] of its own.

const CoveredMesh := preload("covered_mesh.gd")
const WEATHER: ThawWeatherParams = preload("res://addons/thaw/tuned/weather.tres")

## The speed of [method grow] and [method melt], in amounts a second, if the parameters have none.
const ORDERED_SPEED := 0.2
const MOST_TILT_DEGREES := 60.0

@export var params: ThawToonParams = preload("res://addons/thaw/tuned/toon.tres"):
	set(value):
		if params and params.changed.is_connected(_note_change):
			params.changed.disconnect(_note_change)
		params = value
		_note_change()
## Values for this object alone, by their names in [member params], such as
## [code]snow_thickness[/code].
@export var overrides: Dictionary[StringName, Variant] = {}:
	set(value):
		overrides = value
		_note_change()
## Multiplies the meshes' colours.
@export_color_no_alpha var tint := Color.WHITE:
	set(value):
		tint = value
		_note_change()
## Picks the pattern of the cover's lumps.
@export_range(0.0, 32.0) var pattern := 0.0:
	set(value):
		pattern = value
		_note_change()
## The meshes' origin is on the ground, and less light reaches their foot.
@export var rooted := false:
	set(value):
		rooted = value
		_note_change()
## How far a gale bends the meshes, 1 m above their origin.
@export_range(0.0, 1.0, 0.01, "suffix:m") var sway := 0.0:
	set(value):
		sway = value
		_note_change()
## No cover settles below this height in the world.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var water_level := -10000.0:
	set(value):
		water_level = value
		_note_change()

## How much cover there is now, from 0 to 1. It moves towards its target as the game runs.
var amount := 0.0:
	set(value):
		amount = clampf(value, 0.0, 1.0)
		for mesh: CoveredMesh in _meshes:
			mesh.set_uniform(&"cover_amount", amount)
## [member params] with [member overrides] applied.
var values: ThawToonParams

var _meshes: Array[CoveredMesh] = []
var _ordered_amount := NAN
var _wind := Vector2.ZERO
var _is_stale := true
var _has_new_nodes := false


func _enter_tree() -> void:
	get_tree().node_added.connect(_note_node)
	WEATHER.changed.connect(_note_change)
	_note_change()


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_note_node)
	WEATHER.changed.disconnect(_note_change)
	for mesh: CoveredMesh in _meshes:
		mesh.take_off()
	_meshes.clear()


func _ready() -> void:
	_refresh()


func _process(delta: float) -> void:
	if _wind != ThawLight.current().wind:
		_note_change()
	if _is_stale or _has_new_nodes or _meshes.any(_was_edited):
		_refresh()
	if not values:
		return
	var grown := 0.0 if Engine.is_editor_hint() else _speed() * delta
	if grown > 0.0 and amount != _target():
		amount = move_toward(amount, _target(), grown)
	for mesh: CoveredMesh in _meshes:
		mesh.advance(delta, grown)


## Sends the amount smoothly to 1.
func grow() -> void:
	_ordered_amount = 1.0


## Sends the amount smoothly to 0.
func melt() -> void:
	_ordered_amount = 0.0


## Sets the amount at once, and holds it there.
func hold(held_amount: float) -> void:
	amount = held_amount
	_ordered_amount = amount


## Lets the cover settle afresh, as the meshes lie now and under what is over them now. Call it also
## after changing the meshes' own materials.
func settle() -> void:
	_note_change()
	for mesh: CoveredMesh in _meshes:
		mesh.forget_settling()


## Where the cover comes from, once the wind has tilted it.
func cover_direction() -> Vector3:
	var calm := values.snow_direction.normalized() if values.snow_direction else Vector3.UP
	var tilt := deg_to_rad(minf(values.wind_tilt * _wind.length(), MOST_TILT_DEGREES))
	var upwind := -Vector3(_wind.x, 0.0, _wind.y).normalized()
	return (calm + upwind * tan(tilt) * maxf(calm.y, 0.0)).normalized()


func _snowfall() -> float:
	return WEATHER.snowfall * (1.0 - WEATHER.thaw)


func _target() -> float:
	if not is_nan(_ordered_amount):
		return _ordered_amount
	if overrides.has(&"target_snow_amount"):
		return values.target_snow_amount
	return lerpf(values.target_snow_amount, 1.0, _snowfall())


func _speed() -> float:
	var speed := values.growth_speed
	if not overrides.has(&"growth_speed"):
		speed += _snowfall() * values.snowfall_growth
	return ORDERED_SPEED if speed == 0.0 and not is_nan(_ordered_amount) else speed


func _note_change() -> void:
	_is_stale = true


func _note_node(node: Node) -> void:
	if (node is GeometryInstance3D or node is ThawToon) and get_parent().is_ancestor_of(node):
		_has_new_nodes = true


func _was_edited(mesh: CoveredMesh) -> bool:
	return mesh.was_edited()


func _refresh() -> void:
	if _is_stale:
		_wind = ThawLight.current().wind
		_take_values()
	var nodes: Array[GeometryInstance3D] = []
	if values:
		_find_meshes(get_parent(), nodes)
	for mesh: CoveredMesh in _meshes.duplicate():
		if mesh.was_edited() or not nodes.has(mesh.node):
			mesh.take_off()
			_meshes.erase(mesh)
		else:
			nodes.erase(mesh.node)
	var first_to_dress := 0 if _is_stale else _meshes.size()
	for node: GeometryInstance3D in nodes:
		_meshes.append(CoveredMesh.new(node, self))
	var bounds := AABB()
	for mesh: CoveredMesh in _meshes:
		bounds = bounds.merge(mesh.world_bounds()) if bounds.has_surface() else mesh.world_bounds()
	for mesh: CoveredMesh in _meshes.slice(first_to_dress):
		mesh.put_on(bounds)
		mesh.set_uniform(&"cover_thaw", WEATHER.thaw)
	_is_stale = false
	_has_new_nodes = false


func _take_values() -> void:
	var former := values
	values = null
	if not params:
		return
	if not params.changed.is_connected(_note_change):
		params.changed.connect(_note_change)
	values = params.duplicate()
	for key: StringName in overrides:
		if not key in values:
			push_error("%s overrides %s, which is not a toon parameter." % [get_path(), key])
		values.set(key, overrides[key])
	if not former or former.snow_amount != values.snow_amount:
		amount = values.snow_amount
		_ordered_amount = NAN
	elif former.target_snow_amount != values.target_snow_amount:
		_ordered_amount = NAN


func _find_meshes(node: Node, found: Array[GeometryInstance3D]) -> void:
	var children := node.get_children()
	if node != get_parent() and children.any(func(child: Node) -> bool: return child is ThawToon):
		return
	if CoveredMesh.can_cover(node):
		found.append(node)
	for child: Node in children:
		_find_meshes(child, found)
