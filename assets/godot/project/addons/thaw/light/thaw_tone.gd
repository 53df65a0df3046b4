@tool
class_name ThawTone
extends CompositorEffect
## Thaw's exposure, colour grading and tone mapping. Leave Godot's own tone mapping linear.

const TONE: ThawKernel = preload("res://addons/thaw/kernels/godot/tone.tres")
const GROUP_SIDE := 8.0

## Brightens or darkens the picture before tone mapping.
@export_range(-4.0, 4.0, 0.01, "suffix:EV") var exposure := 0.0
## Darkens the corners.
@export_range(0.0, 1.0) var vignette := 0.15
## Scales red, green and blue, to set the white balance.
@export var white_gains := Vector3.ONE
## The slope of an S-curve at middle grey. Black and white stay.
@export_range(0.25, 3.0) var contrast := 1.0
## 0 is grey, and 1 leaves colours as they are.
@export_range(0.0, 2.0) var saturation := 1.0

var _gpu: ThawGpu


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE and _gpu:
		RenderingServer.call_on_render_thread(_gpu.free_all)


func _render_callback(_stage: int, data: RenderData) -> void:
	if not _gpu:
		_gpu = ThawGpu.new()
	var buffers := data.get_render_scene_buffers() as RenderSceneBuffersRD
	var groups := Vector2i((buffers.get_internal_size() / GROUP_SIDE).ceil())
	for view: int in buffers.get_view_count():
		var inputs := {
			uPicture = buffers.get_color_layer(view),
			uWhiteGains = white_gains,
			uExposure = exposure,
			uVignette = vignette,
			uContrast = contrast,
			uSaturation = saturation,
		}
		_gpu.dispatch(TONE, inputs, Vector3i(groups.x, groups.y, 1))
