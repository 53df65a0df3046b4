@tool
class_name ThawWater
extends Node3D
## A level rectangle of water, with real waves, foam, refraction and reflection.
##
## Its height is the water's level. It finds its bed and its shore in whatever is drawn under it.
## Give a body a [ThawStirrer] to make it stir the water, or call [method splash].

const Droplets := preload("droplets.gd")
const Grid := preload("grid.gd")
const Pool := preload("pool.gd")
const Scenery := preload("scenery.gd")
const Sources := preload("sources.gd")
const Stirring := preload("stirring.gd")
const Surface := preload("surface.gd")
const Tuning := preload("res://addons/thaw/constants/effects/water/source_constants.gd")
const TUNED: ThawWaterParams = preload("res://addons/thaw/tuned/water.tres")
const GROUP := &"thaw_waters"
const STEP_SECONDS := 1.0 / 60.0
const MOST_STEPS := 8  # In a frame. A slower frame takes longer steps, which are as stable.
const WIDEST_SQUARE := 26.0  # Wider water is simulated in a square of this side, which follows.
const STRIDES_ACROSS := 8.0  # The square moves by its side over this.
const LEAST_WATERLINE_REACH := 0.6
const SECONDS_BETWEEN_SURVEYS := 0.5  # While scenery keeps coming and going.
const EDITOR_SURVEY_SECONDS := 2.0

## The metres along its X and Z. Let it reach a little way into the banks.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector2(12, 12):
	set(value):
		size = value.maxf(0.1)
## The usual depth of its bed. Long waves travel more slowly in shallower water.
@export_range(0.05, 20.0, 0.01, "or_greater", "suffix:m") var depth := 1.5:
	set(value):
		depth = value
		survey()
## Empty stands for the values that Thaw exported.
@export var params: ThawWaterParams = TUNED:
	set(value):
		params = value if value else TUNED
## On wide water, the waves are simulated round this. Empty stands for where the camera looks.
@export var target: Node3D
## How often rain rings the surface.
@export_range(0.0, 1.0) var rain := 0.0

var _surface := Surface.new()
var _droplets := Droplets.new()
var _scenery := Scenery.new()
var _stirring := Stirring.new()
var _pool: Pool
var _pool_made_for := []
var _surveyed_for := []
var _surveyed_at := 0.0
var _survey_due := true
var _near_survey_due := false
var _touches: Array[Callable] = []  # Each adds to the sources of the next step.
var _seconds := 0.0
var _seconds_owed := 0.0


func _init() -> void:
	process_priority = 100  # After what moves the bodies and the camera.
	add_child(_surface, false, Node.INTERNAL_MODE_BACK)
	add_child(_droplets, false, Node.INTERNAL_MODE_BACK)


func _enter_tree() -> void:
	add_to_group(GROUP)
	get_tree().node_added.connect(_scenery.note_added)
	get_tree().node_removed.connect(_scenery.note_removed)
	RenderingServer.frame_pre_draw.connect(_before_frame)
	RenderingServer.frame_post_draw.connect(_scenery.put_back)
	if not ThawGpu.is_available() and DisplayServer.get_name() != "headless":
		push_error(_get_configuration_warnings()[0])


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_scenery.note_added)
	get_tree().node_removed.disconnect(_scenery.note_removed)
	RenderingServer.frame_pre_draw.disconnect(_before_frame)
	RenderingServer.frame_post_draw.disconnect(_scenery.put_back)
	_scenery.put_back()
	_drop_pool()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if ThawGpu.is_available() else ["ThawWater needs the Forward+ or Mobile renderer."]


func _process(delta: float) -> void:
	advance(delta)
	if Engine.is_editor_hint() and _seconds > _surveyed_at + EDITOR_SURVEY_SECONDS:
		survey()


## Strikes the water at the X and Z of [param at]. A [param strength] of 1 moves the surface by
## about the wave height of [member params].
func splash(at: Vector3, radius: float = 0.25, strength: float = 1.0) -> void:
	if _accepts(at, radius, strength) and covers(at):
		_touches.append(func(all: Sources) -> void: all.add_splash(_xz(at), radius, strength))
		_droplets.throw(Vector3(at.x, global_position.y, at.z), radius, strength, _seconds)


## Drags a finger through the water.
func stir(from: Vector3, to: Vector3, radius: float = 0.2, strength: float = 1.0) -> void:
	if _accepts(from + to, radius, strength):
		_touches.append(
			func(sources: Sources) -> void: sources.add_stir(_xz(from), _xz(to), radius, strength)
		)


## Whether a point lies over or under the water's rectangle.
func covers(point: Vector3) -> bool:
	var local := (_unit_square().affine_inverse() * point).abs()
	return maxf(local.x, local.z) <= 1.0


## Looks again for the bed, the shore and what stands in the water. It does so by itself
## when nodes come or go. Call it after moving or reshaping one.
func survey() -> void:
	_survey_due = true


## Moves the water on. It is called in each frame: turn processing off to call it yourself.
func advance(seconds: float) -> void:
	const SLACK := 1e-3  # Of a step, so that frames of one step each never round to none.
	_seconds += seconds
	_seconds_owed += seconds
	var steps := floori(_seconds_owed / STEP_SECONDS + SLACK)
	var step := STEP_SECONDS * maxi(ceili(float(steps) / MOST_STEPS), 1)
	steps = floori(_seconds_owed / step + SLACK)
	_seconds_owed -= steps * step
	if steps == 0 or not _fit_pool():
		return
	_stirring.look(self, steps * step)
	for i: int in steps:
		var sources := Sources.new(params, _pool.grid.texel())
		_stirring.step(self, sources, step)
		for touch: Callable in _touches:
			touch.call(sources)
		_touches.clear()
		_pool.step(params, sources, depth, step)
	_stirring.finish(self, _pool, _wind())


## The height, foam, slope X and slope Z of the waves, over [method interaction_area]. It is null
## before the first frame.
func interaction_texture() -> Texture2DRD:
	return _pool.interaction if _pool else null


## The square of world X and Z in which waves are simulated.
func interaction_area() -> Rect2:
	return _pool.grid.rect() if _pool else Rect2()


static func _xz(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z)


func _accepts(at: Vector3, radius: float, strength: float) -> bool:
	if not at.is_finite() or not is_finite(radius + strength) or radius <= 0.0:
		push_error("ThawWater needs finite numbers, and a radius over 0.")
		return false
	return is_inside_tree() and ThawGpu.is_available()


# Takes the square from -1 to 1 to the water's rectangle, which stays level however the node tilts.
func _unit_square() -> Transform3D:
	var half := size * _xz(global_basis.get_scale().abs()) / 2.0
	var axes := Basis(Vector3.UP, global_rotation.y) * Basis.from_scale(Vector3(half.x, 1, half.y))
	return Transform3D(axes, global_position)


func _sheet() -> AABB:
	return _unit_square() * AABB(Vector3(-1, 0, -1), Vector3(2, 0, 2))


func _bounds() -> Rect2:
	var box := _sheet()
	return Rect2(_xz(box.position), _xz(box.size))


func _grid_over_all() -> Grid:
	var side := _bounds().size[_bounds().size.max_axis_index()]
	var corner := _bounds().get_center() - Vector2.ONE * side / 2.0
	return Grid.new(corner, side, 256 << params.resolution)


func _fit_pool() -> bool:
	if not ThawGpu.is_available() or not is_inside_tree():
		return false
	var all := _grid_over_all()
	var side := maxf(params.interact_area, 1.0) if params.interact_area > 0.0 else WIDEST_SQUARE
	var follows := all.side > side
	var wanted := [side if follows else snappedf(all.side, 1e-3), follows, all.resolution]
	wanted.append_array([params.solver, params.normal_map])
	if wanted != _pool_made_for:
		_drop_pool()
		_pool_made_for = wanted
		var grid := Grid.new(_focus(side) - Vector2.ONE * side / 2.0, side, all.resolution)
		_pool = Pool.new(self, grid if follows else all, follows)
		_surface.set_uniforms(_pool.textures)
		_survey_due = true
	return true


func _drop_pool() -> void:
	if _pool:
		_surface.set_submerged(false)
		for uniform: StringName in _pool.textures:
			_surface.set_uniforms({uniform: null})
		_pool.release()
	_pool = null
	_pool_made_for = []
	_surface.visible = false


# The middle for a square of this side, which stays over the water.
func _focus(side: float) -> Vector2:
	const SHOWN_IN_FULL := 0.36  # Of the side, each way from the middle.
	var camera := get_viewport().get_camera_3d()
	var focus := _xz(global_position)
	if is_instance_valid(target) and target.is_inside_tree():
		focus = _xz(target.global_position)
	elif camera:
		var ahead := -camera.global_basis.z
		var height := absf(camera.global_position.y - global_position.y)
		var metres := minf(height / maxf(-ahead.y, 1e-3), SHOWN_IN_FULL * side + 2.0 * height)
		focus = _xz(camera.global_position + ahead * metres)
	var room := (_bounds().size / 2.0 - Vector2.ONE * SHOWN_IN_FULL * side).maxf(0.0)
	return focus.clamp(_bounds().get_center() - room, _bounds().get_center() + room)


# The floats of the shaders' struct Wind.
func _wind() -> PackedFloat32Array:
	var air := ThawLight.current().wind
	var direction := air.normalized() if air != Vector2.ZERO else Vector2(0, 1)
	var force := params.wind_waves * air.length() / (air.length() + Tuning.HALF_FORCE_SPEED)
	var swell := Tuning.HIGHEST_SWELL * force
	return [direction.x, direction.y, swell, Tuning.STEEPEST_RIPPLES * force, _seconds, rain, 1, 0]


func _before_frame() -> void:
	if not _fit_pool():
		return
	var camera := null if Engine.is_editor_hint() else get_viewport().get_camera_3d()
	_place_grid()
	_survey_if_due(camera.cull_mask if camera else -1)
	_show()
	var outline := _unit_square() * PackedVector3Array(
		[Vector3(-1, 0, -1), Vector3(1, 0, -1), Vector3(1, 0, 1), Vector3(-1, 0, 1)]
	)
	var wanted := camera != null and params.reflection > 0.0 and is_visible_in_tree()
	var mirrored := wanted and _pool.mirror.request(camera, outline)
	var eye := camera.get_camera_transform().origin if mirrored else Vector3.ZERO
	_surface.set_uniforms({&"mirror_eye": Vector4(eye.x, eye.y, eye.z, float(mirrored))})
	_surface.set_submerged(camera != null and _may_be_submerged(camera))


func _may_be_submerged(camera: Camera3D) -> bool:
	var eye := camera.get_camera_transform().origin
	return covers(eye) and eye.y - 2.0 * camera.near < global_position.y + _greatest_lift()


func _greatest_lift() -> float:
	return 2.0 * params.wave_height + Tuning.HIGHEST_SWELL * params.wind_waves


func _place_grid() -> void:
	var grid := _pool.grid
	var origin := _grid_over_all().origin
	if _pool.follows():
		var stride := grid.side / STRIDES_ACROSS
		var strides := Vector2i((_focus(grid.side) - grid.rect().get_center()) / stride)
		origin = grid.origin + Vector2(strides) * stride
	if origin != grid.origin:
		_pool.move_to(Grid.new(origin, grid.side, grid.resolution))
		_near_survey_due = true


func _survey_if_due(seen_layers: int) -> void:
	var water := _unit_square()
	var follows := _pool.follows()
	_pool.cutter.reach = maxf(LEAST_WATERLINE_REACH, 2.0 * params.foam_distance)
	var changed := _scenery.has_changed() and _seconds >= _surveyed_at + SECONDS_BETWEEN_SURVEYS
	if _survey_due or changed or _surveyed_for != [water, _pool.cutter.reach]:
		_surveyed_at = _seconds
		_surveyed_for = [water, _pool.cutter.reach]
		_scenery.gather(get_viewport(), _sheet())
		_pool.cutter.forget_outdated_meshes()
		if follows:
			_pool.whole_map.survey(_grid_over_all(), water, false, _scenery.still, _pool.cutter)
		_near_survey_due = true
	if _near_survey_due:
		_scenery.set_aside(seen_layers)
		_pool.near_map.solver_depth = depth
		_pool.near_map.survey(_pool.grid, water, follows, _scenery.still, _pool.cutter)
	_survey_due = false
	_near_survey_due = false


func _show() -> void:
	_surface.params = params
	var wind := _wind()
	var bounds := _bounds()
	var uniforms: Dictionary[StringName, Variant] = {
		&"near_area": _pool.grid.area(),
		&"whole_area": _grid_over_all().area(),
		&"waterline_reach": _pool.cutter.reach,
		&"water_from_world": Projection(_unit_square().affine_inverse()),
		&"water_bounds": Vector4(bounds.position.x, bounds.position.y, bounds.end.x, bounds.end.y),
		&"water_level": global_position.y,
		&"greatest_lift": _greatest_lift(),
		&"wind_force": Vector4(wind[0], wind[1], wind[2], wind[3]),
		&"wind_drops": Vector3(wind[4], wind[5], wind[6]),
	}
	_surface.set_uniforms(uniforms)
	_surface.custom_aabb = _sheet().grow(_greatest_lift())
	_surface.visible = true
	_droplets.set_clock(_seconds)
