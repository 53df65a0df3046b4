extends SceneTree
## Times the snow's update against the tutorial's whole-field method. In the project's folder, run:
## [codeblock]godot -s benchmark/snow.gd[/codeblock]
##
## Both draw 8 moving brushes into 2048² texels over 48 m, with decay and normals. The add-on also
## draws lips and its coarser levels, and follows a target. The clock waits for the GPU.

const Field := preload("res://addons/thaw/snow/field.gd")
const Mark := preload("res://addons/thaw/snow/mark.gd")
const DECAY: ThawKernel = preload("res://addons/thaw/kernels/effects/snow/decay.tres")

const TEXELS := 2048
const METRES := 48.0
const BRUSHES := 8
const STEP := 1.0 / 60.0
const SPEED := 3.0
## A whole half-life of the decay is 542 steps, so the add-on's time includes its decay pass.
const STEPS := 600
const TUTORIAL_STEPS := 10
const LEAST_GAIN := 10.0

var _params := ThawSnowParams.new()
var _gpu := ThawGpu.new()
var _steps_done := 0
var _field: Field
var _alive: RID
var _standby: RID
var _normals: RID
var _block: RID
var _fence: RID


func _initialize() -> void:
	_params.texel_size = METRES / TEXELS
	_params.field_size = METRES
	_params.decay_seconds = 60.0
	_field = Field.new(_params, TEXELS)
	_alive = _texture(TEXELS)
	_standby = _texture(TEXELS)
	_normals = _texture(TEXELS)
	_fence = _texture(1)
	_block = _gpu.uniform_buffer(_params.pack())
	var tutorial := _milliseconds(_update_as_tutorial, TUTORIAL_STEPS)
	var add_on := _milliseconds(_update_add_on, STEPS)
	var gain := tutorial / add_on
	print("time on ", RenderingServer.get_video_adapter_name())
	print("time of a step: %.2f ms; the tutorial's: %.2f ms; %.1f times" % [add_on, tutorial, gain])
	_field.free_all()
	_gpu.free_all()
	quit(0 if gain >= LEAST_GAIN else 1)


func _texture(side: int) -> RID:
	const FORMAT := RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT
	return _gpu.texture(Vector2i(side, side), FORMAT, ThawGpu.Sampling.NEAREST)


## The mean time of a step, once the first few have compiled their shaders.
func _milliseconds(update: Callable, steps: int) -> float:
	const WARM_UPS := 2
	var start := 0
	for step: int in WARM_UPS + steps:
		if step == WARM_UPS:
			start = Time.get_ticks_usec()
		_steps_done += 1
		update.call()
		_gpu.device.texture_get_data(_fence, 0)
	return (Time.get_ticks_usec() - start) / 1000.0 / steps


## Each brush goes round a circle of its own.
func _place_of(brush: int, step: int) -> Vector2:
	var radius := 3.0 + 0.7 * brush
	var centre := Vector2.from_angle(TAU * brush / BRUSHES) * 9.0
	return centre + Vector2.from_angle(SPEED * STEP * step / radius) * radius


func _lines() -> Array[Mark]:
	var lines: Array[Mark] = []
	for brush: int in BRUSHES:
		var from := _place_of(brush, _steps_done - 1)
		lines.append(Mark.line(_params, from, _place_of(brush, _steps_done), 0.3, 1.0))
	return lines


func _update_add_on() -> void:
	_field.update(STEP, _place_of(0, _steps_done) - _place_of(0, 0), _lines())


## The decay, each brush and the normals all run on every texel.
func _update_as_tutorial() -> void:
	var factor := pow(0.01, STEP / _params.decay_seconds)
	_gpu.draw(DECAY, {uMarks = _alive, uFactor = factor}, _standby)
	var decayed := _standby
	_standby = _alive
	_alive = decayed

	var size := Vector2(TEXELS, TEXELS)
	var noise := _gpu.borrow(Field.NOISE, ThawGpu.Sampling.LINEAR_REPEAT)
	var inputs := {
		PLAIN = 1, snowParams = _block, uNoise = noise, uWalls = noise, uTargetSize = size
	}
	var whole := Vector4(0, 0, TEXELS, TEXELS)
	var ground := Vector4(-METRES / 2, -METRES / 2, _params.texel_size, 1)
	var quads := PackedVector4Array()
	for line: Mark in _lines():
		quads.append_array([whole, ground, line.place, line.press, Vector4.ZERO, Vector4.ONE])
	_gpu.draw_quads(Field.BRUSH, inputs, _alive, quads, 6, ThawGpu.Blend.MAX)

	var inner: PackedVector4Array = [whole + Vector4(1, 1, -1, -1), Vector4.ONE * ground.z]
	_gpu.draw_quads(Field.NORMALS, {uMarks = _alive, uTargetSize = size}, _normals, inner, 2)
