class_name ThawSnowMarker
extends Node3D
## Makes its parent leave prints or a track in any [ThawSnowGround] that it touches.
##
## Under a physics body or a mesh, it finds the underside from that node's collision shapes or its
## mesh. Under any other node, put it where the soles are.

enum Mode {
	AUTOMATIC,  ## Prints for a [CharacterBody3D], and a track for anything else.
	PRINTS,  ## Left and right prints in turn, as it moves.
	TRACK,  ## An unbroken trench.
	MANUAL,  ## Nothing but what [method stamp_foot] is told.
}

## It touches the snow from this far above the surface, in metres,
const _REACH := 0.03
## and this share of its girth more, as a round body on a slope does not rest on its lowest point.
const _REACH_PER_GIRTH := 0.2
## A move longer than this in one frame is a jump to another place, and leaves no track.
const _LONGEST_MOVE := 4.0
## A track grows once it has moved this far.
const _SHORTEST_MOVE := 0.005

## What it leaves behind.
@export var mode := Mode.AUTOMATIC
## Half the length of a print, or half the width of a track. At 0, a print takes the ground's
## footprint radius, and a track the body's width.
@export_range(0.0, 2.0, 0.001, "or_greater", "suffix:m") var radius := 0.0
## How deep it presses, as a share of the snow's displacement. At 0 it takes the ground's footprint
## strength.
@export_range(0.0, 1.0) var strength := 0.0

@export_group("Prints")
## The picture of the left foot, whose top is the toe.
@export var left_print: Texture2D = preload("res://addons/thaw/textures/brushes/boot_left.tres")
## The picture of the right foot.
@export var right_print: Texture2D = preload("res://addons/thaw/textures/brushes/boot_right.tres")
## The distance between the lines that the two feet follow.
@export_range(0.0, 2.0, 0.001, "suffix:m") var stance_width := 0.22

## Where it last marked the snow. It is infinite while it is off the snow.
var _last := Vector3.INF
var _left_is_next := true
var _speed := 0.0
var _before := Vector3.INF


func _process(delta: float) -> void:
	var boxes := _boxes()
	var bounds := boxes[0]
	var sole := Vector3(bounds.get_center().x, bounds.position.y, bounds.get_center().z)
	var ground := _ground_under(sole)
	if _before.is_finite() and delta > 0.0:
		_speed = lerpf(_speed, sole.distance_to(_before) / delta, minf(4.0 * delta, 1.0))
	_before = sole
	if not ground:
		_last = Vector3.INF
		return
	var gap := sole.y - ground.height_at(sole)
	var girth := radius if radius > 0.0 and not boxes[1].has_surface() else _girth(boxes[1])
	ground.shade(sole, 2.2 * girth + maxf(gap, 0.0), 0.6 * girth / (girth + 2.0 * maxf(gap, 0.0)))
	var is_beneath := gap + bounds.size.y < -ground.params.displacement - _REACH
	if is_beneath or gap > _REACH + _REACH_PER_GIRTH * girth:
		_last = Vector3.INF
	elif mode == Mode.PRINTS or (mode == Mode.AUTOMATIC and get_parent() is CharacterBody3D):
		_walk(ground, sole)
	elif mode != Mode.MANUAL:
		_drag(ground, sole, radius if radius > 0.0 else girth)


## Presses one print at a point of the world, as for a footfall of an animation. At heading 0 the
## toe points to +Z.
func stamp_foot(at: Vector3, heading: float, left: bool) -> void:
	var ground := _ground_under(at)
	var brush := left_print if left else right_print
	if not ground or not brush:
		return
	var turn := deg_to_rad(ground.params.footprint_turn) * randf_range(-1.0, 1.0)
	var size := radius if radius > 0.0 else ground.params.footprint_radius
	ground.stamp(brush, at, size, _strength_on(ground), heading + turn)


func _walk(ground: ThawSnowGround, sole: Vector3) -> void:
	const SHORTEST_STEP := 0.4
	const STEP_PER_SPEED := 0.18
	var step := ground.params.footprint_interval
	if step == 0.0:
		step = SHORTEST_STEP + STEP_PER_SPEED * minf(_speed, 6.0)
	var moved := (sole - _last) * Vector3(1, 0, 1)
	if not moved.is_finite() or moved.length() > _LONGEST_MOVE:
		# It has landed, on both feet. A node faces its -Z.
		_last = sole
		_step(-global_basis.z)
		_step(-global_basis.z)
		return
	for _i: int in floori(moved.length() / step):
		_last += moved.normalized() * step
		_last.y = sole.y
		_step(moved)


func _step(ahead: Vector3) -> void:
	var left := Vector3.UP.cross(ahead).normalized()
	var aside := left * stance_width * (0.5 if _left_is_next else -0.5)
	stamp_foot(_last + aside, atan2(ahead.x, ahead.z), _left_is_next)
	_left_is_next = not _left_is_next


func _drag(ground: ThawSnowGround, sole: Vector3, half_width: float) -> void:
	var moved := sole.distance_to(_last)
	if moved < _SHORTEST_MOVE:
		return
	var from := _last if moved < _LONGEST_MOVE else sole
	ground.press_line(from, sole, half_width, _strength_on(ground))
	_last = sole


func _strength_on(ground: ThawSnowGround) -> float:
	return strength if strength > 0.0 else ground.params.footprint_strength


## Of the grounds that cover a point, the one whose surface is nearest to it.
func _ground_under(point: Vector3) -> ThawSnowGround:
	var nearest: ThawSnowGround = null
	var least := INF
	for ground: ThawSnowGround in get_tree().get_nodes_in_group(ThawSnowGround.GROUP):
		var gap := absf(ground.height_at(point) - point.y)
		if ground.params and ground.covers(point) and gap < least:
			nearest = ground
			least = gap
	return nearest


## The body's bounds in the world, and those of its widest part before it was turned.
func _boxes() -> Array[AABB]:
	var parts: Array[Node] = [get_parent()]
	if get_parent() is CollisionObject3D:
		parts = get_parent().get_children()
	var whole := AABB(global_position, Vector3.ZERO)
	var widest := AABB()
	for part: Node in parts:
		var box := _box_of(part)
		if not box.has_surface():
			continue
		var placed := (part as Node3D).global_transform
		if _is_ball(part):  # Its box would swell as it rolls.
			placed.basis = Basis.from_scale(placed.basis.get_scale())
		whole = whole.merge(placed * box) if widest.has_surface() else placed * box
		box.size *= placed.basis.get_scale().abs()
		if not widest.has_surface() or _girth(box) > _girth(widest):
			widest = box
	return [whole, widest]


func _box_of(part: Node) -> AABB:
	var collider := part as CollisionShape3D
	if collider and collider.shape and not collider.disabled:
		return collider.shape.get_debug_mesh().get_aabb()
	var mesh := part as MeshInstance3D
	return mesh.get_aabb() if mesh and mesh == get_parent() else AABB()


static func _is_ball(part: Node) -> bool:
	return part.get(&"shape") is SphereShape3D or part.get(&"mesh") is SphereMesh


static func _girth(box: AABB) -> float:
	const WITH_NO_BODY := 0.25
	return 0.5 * minf(box.size.x, box.size.z) if box.has_surface() else WITH_NO_BODY
