@tool
extends RefCounted
## Follows one stirrer through one water, and turns its motion into hulls and splashes.

const Hull := preload("hull.gd")
const Sources := preload("sources.gd")
const Common := preload("res://addons/thaw/constants/common/constants.gd")
const Tuning := preload("res://addons/thaw/constants/common/wading_constants.gd")
const LONGEST_PAUSE := 0.1  # A body that moves less often than this has stopped in between.
const TELEPORT_METRES := 1.0
const TELEPORT_SPEED := 60.0
const FAINTEST_SPLASH := 0.02
const ROUND := 1e-3  # An oval whose axes differ by less than this share has no heading.
const SETTLING_SECONDS := 3.0  # Much longer than the period of a wave.
const LEG_RADIUS := 0.1
const BODY_RADIUS := 0.3

var is_over_water := false

var _stirrer: ThawStirrer
var _centre: Vector3
var _goal: Vector3
var _seconds_to_goal := 0.0
var _seconds_since_moved := 0.0
var _half_size: Vector2
var _half_height: float
var _forward := Vector2(0, 1)
var _under := 0.0  # The metres of it that were under water in the last step.
var _hull: Hull
var _new := true


func _init(stirrer: ThawStirrer) -> void:
	_stirrer = stirrer
	_centre = stirrer.ellipsoid().origin
	_goal = _centre


func is_wet() -> bool:
	return _hull != null


## Its world X and Z, and its radius.
func disc() -> Vector3:
	return Vector3(_centre.x, _centre.z, _half_size.y)


## Reads where the stirrer is, before the steps that cover [param seconds]. A body moves only in
## frames or in physics ticks, so each move is spread over the time that it took.
func look(seconds: float) -> void:
	var ellipsoid := _stirrer.ellipsoid()
	_fit_oval(ellipsoid.basis)
	_seconds_since_moved = maxf(minf(_seconds_since_moved + seconds, LONGEST_PAUSE), seconds)
	if ellipsoid.origin == _goal:
		return
	var metres := ellipsoid.origin.distance_to(_goal)
	_goal = ellipsoid.origin
	_seconds_to_goal = _seconds_since_moved
	_seconds_since_moved = 0.0
	if metres > maxf(TELEPORT_METRES, TELEPORT_SPEED * seconds):
		_centre = _goal


func step(water: ThawWater, sources: Sources, seconds: float) -> void:
	var from := _centre
	_centre = from.lerp(_goal, seconds / maxf(_seconds_to_goal, seconds))
	_seconds_to_goal -= seconds
	var velocity := (_centre - from) / seconds
	var level := water.global_position.y
	if water.covers(_centre) != is_over_water:
		is_over_water = not is_over_water
		_stirrer.surface_height = level if is_over_water else -INF
		_stirrer.surface_normal = Vector3.UP
	var base := _centre.y - _half_height
	var under := level - base
	# What rides the waves displaces as much as in calm water, so they cannot feed on themselves.
	if _stirrer.floating and _under > 0.0 and base < maxf(_stirrer.surface_height, level):
		under = lerpf(_under, under, minf(seconds / SETTLING_SECONDS, 1.0))
	if is_over_water and under > 0.0 and _under <= 0.0 and not _new:
		_splash(water, velocity)
	_under = under

	var last := _hull
	_hull = null
	if is_over_water and under > 0.0 and under < Tuning.SUNK_HEIGHTS * 2.0 * _half_height:
		_hull = Hull.new()
		_hull.from = Vector2(from.x, from.z)
		_hull.to = Vector2(_centre.x, _centre.z)
		_hull.half_size = _half_size
		_hull.forward = _forward
		_hull.draft = _stirrer.strength * minf(under, _deepest_draft(velocity))
	# What is in the water from the start has long settled.
	if not _new and (_hull != null or last != null):
		sources.add_hull(_hull, last, seconds)
	_new = false


## Lets the water close where the stirrer was.
func lift_out(sources: Sources, seconds: float) -> void:
	if _hull != null:
		sources.add_hull(null, _hull, seconds)


# The height to which its speed can pile water up.
static func _velocity_head(velocity: Vector3) -> float:
	return Vector2(velocity.x, velocity.z).length_squared() / (2.0 * Common.GRAVITY)


func _deepest_draft(velocity: Vector3) -> float:
	if not _stirrer.wades():
		return 2.0 * _half_height
	var bulk := smoothstep(LEG_RADIUS, BODY_RADIUS, _half_size.y)
	var share := lerpf(Tuning.LEG_DRAFT, Tuning.BODY_DRAFT, bulk)
	return minf(share * _velocity_head(velocity), Tuning.LEG_DRAFT_IN_RADII * _half_size.y)


func _splash(water: ThawWater, velocity: Vector3) -> void:
	var force := minf(Tuning.SPLASH_PER_SPEED * -velocity.y, Tuning.STRONGEST_FALL)
	if force * _stirrer.strength > FAINTEST_SPLASH:
		water.splash(_centre, _half_size.y, force * _stirrer.strength)


# The outline of an ellipsoid from above, which stays the same as a ball rolls.
func _fit_oval(axes: Basis) -> void:
	var rows := axes.transposed()
	var mean := (rows.x.length_squared() + rows.z.length_squared()) / 2.0
	var stretch := Vector2(rows.x.length_squared() - mean, rows.x.dot(rows.z))
	_half_height = rows.y.length()
	_half_size = Vector2(sqrt(maxf(mean - stretch.length(), 0.0)), sqrt(mean + stretch.length()))
	if stretch.length() > ROUND * mean:
		# The stem starts at the end nearer the node's front, and stays at that end.
		var lead := Vector2(-axes.z.x, -axes.z.z) if _new else _forward
		_forward = Vector2.from_angle(stretch.angle() / 2.0)
		if _forward.dot(lead) < 0.0:
			_forward = -_forward
