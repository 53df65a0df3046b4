@tool
extends RefCounted
## What one step adds to the water: bells of height and foam, which the kernel "sources" sums.

const Hull := preload("hull.gd")
const Tuning := preload("res://addons/thaw/constants/effects/water/source_constants.gd")

var bells: Array[Bell] = []
## A generous estimate of the wave that they raise, in metres.
var highest_wave := 0.0
var foamy := false

var _params: ThawWaterParams
var _texel: float
var _waves: bool


func _init(params: ThawWaterParams, texel: float) -> void:
	_params = params
	_texel = texel
	_waves = params.solver == ThawWaterParams.SOLVER_WAVES


func add_splash(at: Vector2, radius: float, strength: float) -> void:
	var hull := Hull.new()
	hull.from = at
	hull.to = at
	hull.half_size = Vector2.ONE * 2.0 * radius
	var bell := _over(hull, clampf(strength, -Tuning.GREATEST_STRENGTH, Tuning.GREATEST_STRENGTH))
	bell.foam = _params.trail_foam * absf(bell.height)
	bell.height *= _params.wave_height
	if _waves:
		bell.height *= -Tuning.CRATER_DEPTH
		bell.rings = Bell.CRATER
	_add(bell)


## A fast hull has no time to press the water, so a drag lays a row of small trains of rings.
func add_stir(from: Vector2, to: Vector2, radius: float, strength: float) -> void:
	radius = maxf(radius * _params.radius, 1e-3)
	strength = minf(strength, Tuning.GREATEST_STRENGTH)
	var amount := strength * from.distance_to(to) / radius
	var foam := Tuning.FOAM_PER_RADIUS * _params.trail_foam * amount
	if not _waves:
		_add(Bell.new(from, to, 2.0 * radius, 2.0 * _params.wave_height * amount, foam))
		return
	_add(Bell.new(from, to, maxf(radius, Tuning.FEWEST_TEXELS * _texel), 0.0, foam))

	# A train starts wherever the path crosses a line of a fixed lattice, so that many short drags
	# equal one long one.
	var wave := maxf(Tuning.WAVELENGTH_IN_RADII * radius, Tuning.SHORTEST_WAVE_TEXELS * _texel)
	var path := to - from
	var axis := path.abs().max_axis_index()
	var spacing := maxf(Tuning.WAVES_APART * wave, absf(path[axis]) / Tuning.MOST_TRAINS)
	var depth := Tuning.TRAIN_DEPTH * _params.wave_height * strength
	var first := ceili(from.min(to)[axis] / spacing)
	for line: int in range(first, ceili(from.max(to)[axis] / spacing)):
		var at := from + path * ((line * spacing - from[axis]) / path[axis])
		var train := Bell.new(at, at, 2.0 * Tuning.RINGS_IN_BELL * wave, -depth, 0.0)
		train.rings = TAU * Tuning.RINGS_IN_BELL
		_add(train)


## The solver takes the change of pressure from [param last], the same thing's hull a step ago, so
## a hull at rest adds nothing. Either is null where the thing is out of the water.
func add_hull(hull: Hull, last: Hull, seconds: float) -> void:
	var change := 1.0 if hull == null or last == null else _change(hull, last)
	if change == 0.0:
		return
	if last != null and _waves:
		_add_oval(_over(last, -_pressure(last)), change)
	if hull == null:
		return
	var bell := _over(hull, _pressure(hull))
	var travel := hull.from.distance_to(hull.to)
	var lengths := travel / bell.half_size.y
	var churn := smoothstep(Tuning.FOAMLESS_SPEED, Tuning.FOAMIEST_SPEED, travel / seconds)
	bell.foam = Tuning.FOAM_PER_LENGTH * _params.trail_foam * lengths * churn
	if _waves:
		_add_oval(bell, change)
	else:
		bell.half_size *= Tuning.BLUR_WIDENING
		bell.height = _params.wave_height * lengths * Tuning.BLUR_HEIGHTS_PER_LENGTH
		_add(bell)


# How far the outline has moved, as a share of its width.
func _change(hull: Hull, last: Hull) -> float:
	var moved := maxf(hull.from.distance_to(last.from), hull.to.distance_to(last.to))
	var grown := maxf(hull.half_size.distance_to(last.half_size), absf(hull.draft - last.draft))
	var turned := hull.forward.distance_to(last.forward) * absf(hull.half_size.y - hull.half_size.x)
	return minf(maxf(moved, maxf(grown, turned)) / _over(hull, 0.0).half_size.x, 1.0)


# In metres of water.
func _pressure(hull: Hull) -> float:
	var draft := clampf(hull.draft, 0.0, Tuning.DEEPEST_DRAFT)
	return draft * _params.wave_height / Tuning.TRUE_WAVE_HEIGHT


# What is finer than the grid is spread over a few texels, and made shallower to match.
func _over(hull: Hull, height: float) -> Bell:
	var half_size := hull.half_size.maxf(0.0) * _params.radius
	var bell := Bell.new(hull.from, hull.to, 0.0, height, 0.0)
	bell.half_size = half_size.maxf(Tuning.FEWEST_TEXELS * _texel)
	bell.forward = hull.forward
	var share := half_size / bell.half_size
	bell.height *= sqrt(share.x * share.y)
	return bell


func _add(bell: Bell, change: float = 1.0) -> void:
	bells.append(bell)
	highest_wave = maxf(highest_wave, absf(bell.height) * change)
	foamy = foamy or bell.foam > 0.0


# A long hull becomes a row of gentle round bells, with sharp ones at its stem and quarters.
func _add_oval(hull: Bell, change: float) -> void:
	var radius := hull.half_size[hull.half_size.min_axis_index()]
	var length := hull.half_size[hull.half_size.max_axis_index()]
	var count := mini(int(Tuning.BELLS_PER_RADIUS * length / radius), Tuning.MOST_BELLS)
	if count <= 1:
		_add(hull, change)
		return
	var axis := hull.forward if hull.half_size.y > hull.half_size.x else hull.forward.orthogonal()
	var middle := Vector3(1.0, Tuning.MIDDLE_HEIGHT, Tuning.MIDDLE_FOAM / count)
	for i: int in count:
		_add(_part(hull, middle, axis * (length - radius) * (2.0 * i / (count - 1) - 1.0)), change)
	var stem := Vector3(Tuning.STEM_RADIUS, Tuning.STEM_HEIGHT, Tuning.STEM_FOAM)
	_add(_part(hull, stem, axis * Tuning.STEM_AHEAD * length), change)
	var quarter := Vector3(Tuning.QUARTER_RADIUS, Tuning.QUARTER_HEIGHT, Tuning.QUARTER_FOAM)
	var aside := axis.orthogonal() * Tuning.QUARTER_ASIDE * radius
	for offset: Vector2 in [-aside, aside]:
		_add(_part(hull, quarter, offset - axis * Tuning.QUARTER_ASTERN * length), change)


# The shares are those of the whole hull's radius, height and foam.
func _part(hull: Bell, shares: Vector3, offset: Vector2) -> Bell:
	var radius := shares.x * hull.half_size[hull.half_size.min_axis_index()]
	var spread := maxf(radius, Tuning.FEWEST_TEXELS * _texel)
	var height := hull.height * shares.y * radius / spread
	var foam := hull.foam * shares.z * hull.half_size.y / spread
	return Bell.new(hull.from + offset, hull.to + offset, spread, height, foam)


## A bell over an oval, averaged along one step's path.
class Bell:
	## As [member rings], this rings the bell with as much water as it holds, of the other sign.
	const CRATER := -1.0

	var from: Vector2
	var to: Vector2
	## Across and along [member forward].
	var half_size: Vector2
	var forward := Vector2(0, 1)
	var height: float
	var foam: float
	## Multiplies the bell by a cosine of this many radians for each half of its half size.
	var rings := 0.0

	func _init(start: Vector2, end: Vector2, radius: float, metres: float, froth: float) -> void:
		from = start
		to = end
		half_size = Vector2.ONE * radius
		height = metres
		foam = froth
