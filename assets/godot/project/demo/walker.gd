extends CharacterBody3D
## Walks its route until a key is pressed. Then W, A, S and D or the arrows steer it, Shift makes it
## run, and G and M grow and melt the cover on the props.

const LEFT_KEYS: Array[Key] = [KEY_A, KEY_LEFT]
const RIGHT_KEYS: Array[Key] = [KEY_D, KEY_RIGHT]
const FORWARD_KEYS: Array[Key] = [KEY_W, KEY_UP]
const BACK_KEYS: Array[Key] = [KEY_S, KEY_DOWN]
const ACCELERATION := 9.0
const TURNS_PER_SECOND := 10.0
const BLEND_SECONDS := 0.15
## It aims for the point of its route that is this far ahead.
const LOOK_AHEAD := 0.4
## It goes no deeper into water, and no nearer to the ground's edge.
const DEEPEST_WADE := 0.7
const EDGE_MARGIN := 8.0
## Snow has its full depth from this far above the water.
const SNOWY_RISE := 0.26
## How far to the side of its route a foot comes down.
const HALF_TRACK := 0.13

@export var ground: ThawSnowGround
@export var route: Path3D
## It starts with this much of its route behind it, and the prints to show for it.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var walked_already := 0.0

var _is_steered := false

@onready var _clips: AnimationPlayer = $Clips
@onready var _prints: ThawSnowMarker = $Prints


func _ready() -> void:
	position.y = _floor_under(position)
	velocity = _direction_of_route() * _speed_of(&"walk")
	_play_stride(velocity.length())
	_leave_earlier_prints.call_deferred()


func _physics_process(delta: float) -> void:
	var pushed := _pushed_direction()
	_is_steered = _is_steered or pushed != Vector3.ZERO
	var running := _is_steered and Input.is_physical_key_pressed(KEY_SHIFT)
	var wanted := pushed if _is_steered else _direction_of_route()
	wanted *= _speed_of(&"run" if running else &"walk")
	if not _can_stand_at(position + wanted.normalized() * LOOK_AHEAD):
		wanted = Vector3.ZERO
	velocity = velocity.move_toward(wanted, ACCELERATION * delta)
	move_and_slide()
	position.y = _floor_under(position)

	var faced := pushed if _is_steered else wanted
	if faced != Vector3.ZERO:
		rotation.y = lerp_angle(rotation.y, atan2(faced.x, faced.z), TURNS_PER_SECOND * delta)
	_play_stride(velocity.length())


func _unhandled_key_input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if not key.pressed or not key.physical_keycode in [KEY_G, KEY_M]:
		return
	for node: Node in get_node(^"../Props").find_children("*", "ThawToon"):
		var toon := node as ThawToon
		if key.physical_keycode == KEY_M:
			toon.melt()
		elif toon.values.target_snow_amount > 0.0 or not toon.overrides.has(&"snow_amount"):
			toon.grow()


## The clips call this at each footfall, with the place of the sole relative to the body.
func put_down(sole: Vector3, heading: float, left: bool) -> void:
	_prints.stamp_foot(to_global(sole), rotation.y + heading, left)


func _speed_of(clip: StringName) -> float:
	return _clips.get_animation(clip).get_meta(&"speed")


## Each clip is played as fast as the body moves, so that a planted foot stays where it is.
func _play_stride(speed: float) -> void:
	var clip := &"run" if speed > 1.5 * _speed_of(&"walk") else &"walk"
	if speed < 0.2 * _speed_of(&"walk"):
		clip = &"stand"
	_clips.speed_scale = 1.0 if clip == &"stand" else speed / _speed_of(clip)
	if _clips.current_animation != clip:
		_clips.play(clip, BLEND_SECONDS)


func _pushed_direction() -> Vector3:
	var camera := get_viewport().get_camera_3d()
	var right := Vector3(camera.global_basis.x.x, 0.0, camera.global_basis.x.z).normalized()
	var across := _is_held(RIGHT_KEYS) - _is_held(LEFT_KEYS)
	var along := _is_held(FORWARD_KEYS) - _is_held(BACK_KEYS)
	return (right * across + Vector3.UP.cross(right) * along).normalized()


func _is_held(keys: Array[Key]) -> float:
	return float(keys.any(Input.is_physical_key_pressed))


func _direction_of_route() -> Vector3:
	var level := Vector3(position.x, 0.0, position.z)
	return level.direction_to(_route_at(route.curve.get_closest_offset(level) + LOOK_AHEAD))


func _route_at(distance: float) -> Vector3:
	return route.curve.sample_baked(fposmod(distance, route.curve.get_baked_length()))


func _can_stand_at(at: Vector3) -> bool:
	var is_inside := maxf(absf(at.x), absf(at.z)) < ground.size.x / 2.0 - EDGE_MARGIN
	var height := ground.height_at(at)
	var climbs_out := height > ground.height_at(position)
	return is_inside and (climbs_out or height > ground.water_level - DEEPEST_WADE)


## The height of its soles, which sink into the snow as deep as their prints.
func _floor_under(at: Vector3) -> float:
	var height := ground.height_at(at)
	var snow := clampf((height - ground.water_level) / SNOWY_RISE, 0.0, 1.0)
	return height - snow * ground.params.displacement * ground.params.footprint_strength


func _leave_earlier_prints() -> void:
	var step := _speed_of(&"walk") * _clips.get_animation(&"walk").length / 2.0
	var here := route.curve.get_closest_offset(position)
	for back: int in floori(walked_already / step):
		var at := _route_at(here - back * step)
		var ahead := at.direction_to(_route_at(here - back * step + LOOK_AHEAD))
		var left := back % 2 == 0
		at += Vector3.UP.cross(ahead) * (HALF_TRACK if left else -HALF_TRACK)
		at.y = ground.height_at(at)
		_prints.stamp_foot(at, atan2(ahead.x, ahead.z), left)
