@tool
extends RefCounted
## Top-down maps of the bed, the shore and what stands in the water.
##
## They come from two pictures of the scene from above, so any ground will do, even one that a
## shader shapes. One picture starts at the surface and sees the bed. The other ends there.

const Grid := preload("grid.gd")
const Scenery := preload("scenery.gd")
const View := preload("view.gd")
const Waterlines := preload("waterlines.gd")
const Survey := preload("res://addons/thaw/constants/godot/water/constants.gd")
const BED: ThawKernel = preload("res://addons/thaw/kernels/godot/water/bed.tres")
const OPENNESS: ThawKernel = preload("res://addons/thaw/kernels/godot/water/openness.tres")
const SHORE: ThawKernel = preload("res://addons/thaw/kernels/godot/water/shore.tres")
const HALVES := RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT
const SINGLE := RenderingDevice.DATA_FORMAT_R32_SFLOAT
const UNDER := 0
const OVER := 1
## The heights over the level between which each picture is taken.
const SLABS: Array[Vector2] = [
	Vector2(Survey.BANK_METRES, -Survey.SURVEY_METRES),
	Vector2(Survey.SURVEY_METRES, Survey.BANK_METRES),
]

## The metres to the shore, and the depth.
var shore := Texture2DRD.new()
var waterlines := Texture2DRD.new()
## The share of a wave that survives a step, and in alpha how the shallows slow it. It belongs to
## the render thread.
var openness: RID
## The depth for which the solver works out the speed of waves. Set it before a survey.
var solver_depth := 1.0

var _gpu: ThawGpu
var _views: Array[View] = []
var _plain := Environment.new()
var _shore: RID
var _waterlines: RID
var _depths: Array[RID] = []
var _inputs := {}
var _pictures_due := 0


func _init(water: Node3D, gpu: ThawGpu, resolution: int) -> void:
	_gpu = gpu
	for slab: int in SLABS.size():
		_views.append(View.new(water, _take_picture.bind(slab)))
	RenderingServer.call_on_render_thread(_create.bind(Vector2i.ONE * resolution))


## Draws the maps in the coming frame. In the space of [param water] it spans -1 to 1.
func survey(
	grid: Grid, water: Transform3D, follows: bool, still: Array[Scenery.Piece], cutter: Waterlines
) -> void:
	const NEAR := 1.0
	const LAYERS := Scenery.UNSURVEYED_LAYER - 1
	var level := water.origin.y
	var middle := grid.rect().get_center()
	for slab: int in SLABS.size():
		var eye := Vector3(middle.x, level + SLABS[slab].x + NEAR, middle.y)
		var down := Transform3D(Basis.looking_at(Vector3.DOWN, Vector3.FORWARD), eye)
		var far := NEAR + SLABS[slab].x - SLABS[slab].y
		RenderingServer.camera_set_transform(_views[slab].camera, down)
		RenderingServer.camera_set_orthogonal(_views[slab].camera, grid.side, NEAR, far)
		_views[slab].request(grid.resolution, LAYERS, _plain)
	var corner := Vector3(grid.origin.x, level, grid.origin.y)
	var world_from_uv := Transform3D(Basis.IDENTITY * grid.side, corner)
	var inputs := {
		uSide = grid.side,
		uFollows = follows,
		uSolverDepth = solver_depth,
		uWaterFromUv = water.affine_inverse() * world_from_uv,
	}
	RenderingServer.call_on_render_thread(_begin.bind(inputs))
	cutter.draw(Waterlines.crossing(still, grid, level), grid, level, false, _waterlines_map)


func _create(size: Vector2i) -> void:
	for slab: int in SLABS.size():
		_depths.append(_gpu.texture(size, SINGLE, ThawGpu.Sampling.NEAREST))
	_shore = _gpu.texture(size, HALVES, ThawGpu.Sampling.LINEAR)
	_waterlines = _gpu.texture(size, HALVES, ThawGpu.Sampling.NEAREST)
	openness = _gpu.texture(size, HALVES, ThawGpu.Sampling.NEAREST)
	_gpu.clear(openness, Color(1, 0, 0, 1))  # A splash may come before the first survey.
	_gpu.clear(_shore, Color(Survey.FAR_SHORE, Survey.SURVEY_METRES, 0))
	shore.texture_rd_rid = _shore
	waterlines.texture_rd_rid = _waterlines


func _waterlines_map() -> RID:
	return _waterlines


func _begin(inputs: Dictionary) -> void:
	_inputs = {uUnder = _depths[UNDER], uOver = _depths[OVER], uWaterlines = _waterlines}
	_inputs.merge(inputs)
	_pictures_due = SLABS.size()
	_gpu.clear(_waterlines)


func _take_picture(buffers: RenderSceneBuffersRD, slab: int) -> void:
	var depth := _gpu.sample_as(buffers.get_depth_layer(0), ThawGpu.Sampling.NEAREST)
	var inputs := {uViewDepth = depth, uTop = SLABS[slab].x, uBottom = SLABS[slab].y}
	_gpu.draw(BED, inputs, _depths[slab])
	_pictures_due -= 1
	if _pictures_due == 0:
		_gpu.draw(SHORE, _inputs, _shore)
		_gpu.draw(OPENNESS, _inputs, openness)
