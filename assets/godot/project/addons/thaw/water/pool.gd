@tool
extends RefCounted
## All that one water keeps on the GPU. It is made anew for another solver or size of grid.

const Grid := preload("grid.gd")
const Mirror := preload("mirror.gd")
const Scenery := preload("scenery.gd")
const ShoreMap := preload("shore_map.gd")
const Solver := preload("solver.gd")
const Sources := preload("sources.gd")
const Waterlines := preload("waterlines.gd")
const Sizes := preload("res://addons/thaw/constants/effects/water/constants.gd")
const NORMAL_MAP: ThawKernel = preload("res://addons/thaw/kernels/effects/water/normal_map.tres")
const PROBES: ThawKernel = preload("res://addons/thaw/kernels/effects/water/probes.tres")
const NORMAL_MAP_PARTS: Array[StringName] = [
	&"normal_map_slopes", &"normal_map_bends", &"normal_map_twists"
]
const BYTES := RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM
const MOST_PROBES := 1024

var grid: Grid
var interaction := Texture2DRD.new()
var cutter: Waterlines
var mirror: Mirror
var near_map: ShoreMap
## For water that is wider than the grid. Otherwise it is [member near_map].
var whole_map: ShoreMap
## By the names of the material's uniforms.
var textures: Dictionary[StringName, Texture2DRD] = {}

var _gpu := ThawGpu.new()
var _has_moving_cuts := false
# These belong to the render thread.
var _solver: Solver
var _moving_cuts: RID
var _probes: RID
var _wind: RID


func _init(water: ThawWater, first: Grid, wide: bool) -> void:
	grid = first
	cutter = Waterlines.new(_gpu)
	mirror = Mirror.new(water, _gpu)
	near_map = ShoreMap.new(water, _gpu, grid.resolution)
	whole_map = ShoreMap.new(water, _gpu, grid.resolution) if wide else near_map
	textures = {
		&"interaction_texture": interaction,
		&"moving_waterlines": Texture2DRD.new(),
		&"mirror_texture": mirror.texture,
		&"near_shore": near_map.shore,
		&"near_waterlines": near_map.waterlines,
		&"whole_shore": whole_map.shore,
		&"whole_waterlines": whole_map.waterlines,
	}
	for part: StringName in NORMAL_MAP_PARTS:
		textures[part] = Texture2DRD.new()
	var waves := water.params.solver == ThawWaterParams.SOLVER_WAVES
	RenderingServer.call_on_render_thread(_create.bind(first, waves, water.params.normal_map))


func release() -> void:
	for uniform: StringName in textures:
		textures[uniform].texture_rd_rid = RID()
	# The lambda keeps this object alive until the render thread has done all that it was given.
	RenderingServer.call_on_render_thread(func() -> void: _gpu.free_all())


## Whether the grid covers only a part of the water, and so moves.
func follows() -> bool:
	return whole_map != near_map


func step(params: ThawWaterParams, sources: Sources, depth: float, seconds: float) -> void:
	RenderingServer.call_on_render_thread(
		func() -> void: _solver.step(params, sources, near_map.openness, depth, seconds)
	)


func move_to(next: Grid) -> void:
	grid = next
	RenderingServer.call_on_render_thread(func() -> void: _solver.move_to(next))


## Maps the waterlines of what moves, in place of the last frame's.
func cut(moving: Array[Scenery.Piece], level: float) -> void:
	if _has_moving_cuts:
		RenderingServer.call_on_render_thread(func() -> void: _gpu.clear(_moving_cuts))
	var pieces := Waterlines.crossing(moving, grid, level)
	_has_moving_cuts = not pieces.is_empty()
	cutter.draw(pieces, grid, level, true, func() -> RID: return _moving_cuts)


## Fits a plane to the waves over each disc of X, Z and radius. A few frames later, [param answer]
## gets the bytes of each one's height, slope X, slope Z and a zero.
func probe(discs: PackedVector4Array, wind: PackedFloat32Array, answer: Callable) -> void:
	RenderingServer.call_on_render_thread(_probe.bind(discs.slice(0, MOST_PROBES), wind, answer))


func _create(first: Grid, waves: bool, normal_map: Texture2D) -> void:
	_solver = Solver.new(_gpu, first, waves)
	interaction.texture_rd_rid = _solver.interaction
	var size := Vector2i.ONE * first.resolution
	_moving_cuts = _gpu.texture(size, ShoreMap.HALVES, ThawGpu.Sampling.LINEAR)
	textures[&"moving_waterlines"].texture_rd_rid = _moving_cuts
	var zeros := PackedVector4Array()
	zeros.resize(MOST_PROBES)
	_probes = _gpu.storage_buffer(zeros.to_byte_array())
	_wind = _gpu.uniform_buffer(zeros.slice(0, 2).to_byte_array())
	_draw_normal_map(normal_map)


func _draw_normal_map(image: Texture2D) -> void:
	var inputs := {uFromImage = image != null, uImage = _moving_cuts}
	if image:
		# The kernel undoes the sRGB decoding that Thaw's images all get.
		var as_srgb := RenderingServer.texture_get_rd_texture(image.get_rid(), true)
		inputs.uImage = _gpu.sample_as(as_srgb, ThawGpu.Sampling.LINEAR_REPEAT)
	var size := Vector2i.ONE * (512 if image else 256)
	for part: int in NORMAL_MAP_PARTS.size():
		var map := _gpu.texture(size, BYTES, ThawGpu.Sampling.LINEAR)
		_gpu.draw(NORMAL_MAP, inputs.merged({uPart = part}), map)
		textures[NORMAL_MAP_PARTS[part]].texture_rd_rid = map


func _probe(discs: PackedVector4Array, wind: PackedFloat32Array, answer: Callable) -> void:
	var bytes := discs.to_byte_array()
	_gpu.update(_probes, bytes)
	_gpu.update(_wind, wind.to_byte_array())
	var inputs := {Probes = _probes, WaterWind = _wind, uCount = discs.size()}
	var groups := ceili(float(discs.size()) / Sizes.PROBE_GROUP_THREADS)
	_gpu.dispatch(PROBES, inputs.merged(_solver.waves()), Vector3i(groups, 1, 1))
	_gpu.device.buffer_get_data_async(_probes, _deliver.bind(answer), 0, bytes.size())


static func _deliver(bytes: PackedByteArray, answer: Callable) -> void:
	if answer.is_valid():
		answer.call_deferred(bytes)
