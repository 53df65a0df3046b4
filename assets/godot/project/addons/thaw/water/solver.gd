@tool
extends RefCounted
## Runs Thaw's wave kernels, and fills the interaction texture: height, foam, slope X and slope Z.
## It lives on the render thread.

const Grid := preload("grid.gd")
const SourceMap := preload("source_map.gd")
const Sources := preload("sources.gd")
const Common := preload("res://addons/thaw/constants/common/constants.gd")
const Sizes := preload("res://addons/thaw/constants/effects/water/constants.gd")
const Tuning := preload("res://addons/thaw/constants/effects/water/source_constants.gd")
const BLUR: ThawKernel = preload("res://addons/thaw/kernels/effects/water/blur.tres")
const DISPERSION: ThawKernel = preload("res://addons/thaw/kernels/effects/water/dispersion.tres")
const RESOLVE: ThawKernel = preload("res://addons/thaw/kernels/effects/water/resolve.tres")
const SCROLL: ThawKernel = preload("res://addons/thaw/kernels/effects/water/scroll.tres")
const WAVES: ThawKernel = preload("res://addons/thaw/kernels/effects/water/waves.tres")
const FOAM_LEVELS := 2048.0  # That a half float holds evenly between 0 and 1.

var interaction: RID

var _gpu: ThawGpu
var _grid: Grid
var _area: RID
var _sources: SourceMap
var _height: RID
var _field: RID  # For the waves, the complex field. For the blur, its first pass.
var _spare_field: RID
var _spare_interaction: RID
var _turns: RID  # What one step multiplies each Fourier mode by.
var _turns_for := Vector3.ZERO
var _kept_columns: Vector2i  # A scroll has wrapped old waves round into the rest.
var _waves: bool
var _highest_wave := 0.0
var _thickest_foam := 0.0
var _foam_fade_owed := 0.0


func _init(gpu: ThawGpu, grid: Grid, true_waves: bool) -> void:
	const PAIR := RenderingDevice.DATA_FORMAT_R32G32_SFLOAT
	const SINGLE := RenderingDevice.DATA_FORMAT_R32_SFLOAT
	const HALVES := RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT
	var size := Vector2i.ONE * grid.resolution
	_gpu = gpu
	_grid = grid
	_waves = true_waves
	_kept_columns = Vector2i(0, grid.resolution)
	_sources = SourceMap.new(gpu, grid.resolution)
	_height = gpu.texture(size, SINGLE, ThawGpu.Sampling.LINEAR)
	_field = gpu.texture(size, PAIR if _waves else SINGLE, ThawGpu.Sampling.LINEAR)
	_spare_field = gpu.texture(size, PAIR if _waves else SINGLE, ThawGpu.Sampling.LINEAR)
	_turns = gpu.texture(Vector2i.ONE * ((size.x >> 1) + 1), PAIR, ThawGpu.Sampling.NEAREST)
	interaction = gpu.texture(size, HALVES, ThawGpu.Sampling.LINEAR)
	_spare_interaction = gpu.texture(size, HALVES, ThawGpu.Sampling.LINEAR)
	_area = gpu.uniform_buffer(_area_block())


## The inputs through which a kernel reads the interaction texture.
func waves() -> Dictionary:
	return {uInteraction = interaction, WaterArea = _area}


## Calm water is flat, has no foam, and takes no GPU work.
func is_calm() -> bool:
	return _highest_wave == 0.0 and _thickest_foam <= 0.0


## [param openness] holds the share of a wave that survives a step at each texel.
func step(
	params: ThawWaterParams, sources: Sources, openness: RID, depth: float, seconds: float
) -> void:
	if _highest_wave > 0.0 or sources.highest_wave > Tuning.CALM_METRES / 10.0:
		_highest_wave = minf(_highest_wave + sources.highest_wave, Tuning.HIGHEST_ESTIMATE)
	if sources.foamy:
		_thickest_foam = 1.0
	if is_calm():
		return
	_sources.write(sources.bells, _grid, waves())
	if _waves:
		_fit_turns(Vector3(seconds, params.damping, depth))
		_transform(false, _turns, openness, seconds)
		_transform(true, _sources.texture, openness, seconds)
		_kept_columns = Vector2i(0, _grid.resolution)
		_highest_wave *= exp(-params.damping * seconds)
	else:
		_blur(params, openness, seconds * Tuning.BLURS_PER_SECOND)
	_resolve(seconds / params.foam_seconds, openness)
	if _highest_wave < Tuning.CALM_METRES and _thickest_foam <= 0.0:
		_flatten()


## Moves to a grid that lies whole texels away, and leaves the waves where they are in the world.
func move_to(grid: Grid) -> void:
	var shift := Vector2i(((grid.origin - _grid.origin) / grid.texel()).round())
	_grid = grid
	_gpu.update(_area, _area_block())
	if is_calm() or maxi(absi(shift.x), absi(shift.y)) >= grid.resolution:
		_flatten()
		return
	_shift(interaction, _spare_interaction, shift)
	if not _waves:
		_shift(_height, _field, shift)
		return
	var inputs := {uField = _field, uMoved = _spare_field, uShift = shift, uSize = grid.resolution}
	_gpu.dispatch(SCROLL, inputs, _groups_over_texels())
	_copy(_spare_field, _field, Vector2i.ZERO)
	_kept_columns = (_kept_columns - Vector2i.ONE * shift.x).clampi(0, grid.resolution)


func _area_block() -> PackedByteArray:
	return PackedVector4Array([_grid.area(), Vector4.ONE, Vector4.ZERO]).to_byte_array()


func _groups_over_texels() -> Vector3i:
	return Vector3i(ceili(float(_grid.resolution) / Common.PIXELS_PER_GROUP), _grid.resolution, 1)


# Each texel of the target takes the source's that lies this far from it, where there is one.
func _copy(source: RID, target: RID, shift: Vector2i) -> void:
	var from := Vector3(shift.x, shift.y, 0).maxf(0.0)
	var to := Vector3(-shift.x, -shift.y, 0).maxf(0.0)
	var size := Vector3(_grid.resolution, _grid.resolution, 1) - from - to
	_gpu.device.texture_copy(source, target, from, to, size, 0, 0, 0, 0)


func _shift(texture: RID, spare: RID, shift: Vector2i) -> void:
	_copy(texture, spare, Vector2i.ZERO)
	_gpu.clear(texture)
	_copy(spare, texture, shift)


func _flatten() -> void:
	for texture: RID in [_height, _field, interaction]:
		_gpu.clear(texture)
	_highest_wave = 0.0
	_thickest_foam = 0.0
	_foam_fade_owed = 0.0


# The numbers are the step, the damping and the depth.
func _fit_turns(wanted: Vector3) -> void:
	if _turns_for != wanted:
		_turns_for = wanted
		var inputs := {uSeconds = wanted.x, uDamping = wanted.y, uDepth = wanted.z}
		_gpu.draw(DISPERSION, inputs.merged(waves()), _turns)


func _transform(rows: bool, changes: RID, openness: RID, seconds: float) -> void:
	var threads := float(_grid.resolution) / Sizes.FFT_POINTS_PER_THREAD
	var inputs := {
		THREAD_BITS = roundi(log(threads) / log(2.0)),
		ROWS = int(rows),
		uField = _field,
		uHeight = _height,
		uChanges = changes,
		uOpenness = openness,
		uSeconds = seconds,
		uKeptColumns = _kept_columns,
		uWetRows = Vector2i(0, _grid.resolution),
	}
	var groups := roundi(_grid.resolution * threads / Sizes.FFT_GROUP_THREADS)
	_gpu.dispatch(WAVES, inputs, Vector3i(groups, 1, 1))


func _blur(params: ThawWaterParams, openness: RID, frames: float) -> void:
	var reach := params.blur_radius * sqrt(frames) / _grid.resolution
	var fade := pow(params.fade, frames)
	var inputs := {
		uSources = _sources.texture,
		uOpenness = openness,
		uFade = fade,
		uHighest = params.wave_height,
	}
	var along_x := Vector4(Tuning.NEAR_TAP, 0, Tuning.FAR_TAP, 0) * reach
	var along_z := Vector4(0, Tuning.NEAR_TAP, 0, Tuning.FAR_TAP) * reach
	_gpu.draw(BLUR, inputs.merged({LAST = 0, uHeight = _height, uTaps = along_x}), _field)
	_gpu.draw(BLUR, inputs.merged({LAST = 1, uHeight = _field, uTaps = along_z}), _height)
	_highest_wave *= fade


# Foam fades by whole levels of the storage, so that rounding cannot change its lifetime.
func _resolve(foam_fade: float, openness: RID) -> void:
	_foam_fade_owed += foam_fade
	var fade := floorf(_foam_fade_owed * FOAM_LEVELS) / FOAM_LEVELS
	_foam_fade_owed -= fade
	_thickest_foam = maxf(_thickest_foam - fade, 0.0)
	var inputs := {
		CURRENT = 0,
		uHeight = _height,
		uOpenness = openness,
		uSources = _sources.texture,
		uResolved = _spare_interaction,
		uFoamFade = fade,
	}
	_gpu.dispatch(RESOLVE, inputs.merged(waves()), _groups_over_texels())
	_copy(_spare_interaction, interaction, Vector2i.ZERO)
