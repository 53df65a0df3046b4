@tool
extends RefCounted
## The scene as the calm surface mirrors it, laid out as the main camera sees it.
##
## Godot cannot tilt a near plane, so the mirrored camera looks straight up, through a square of
## the surface that is its near plane. Nothing under the water can then get in the way. Wide water
## has a second, smaller square close to the eye.

const View := preload("view.gd")
const Common := preload("res://addons/thaw/constants/common/constants.gd")
const LAY: ThawKernel = preload("res://addons/thaw/kernels/godot/water/mirror.tres")
const LOWEST_EYE := 0.05
const FEWEST_PIXELS := 256
const MOST_PIXELS := 1024
const MARGIN := 0.02  # Of a square's side: ripples bend a lookup a little way beyond the water.
const NEAR_REACH := 4.0  # The near square reaches this many times as far as the nearest water.
const NEAR_GAIN := 3.0  # It is drawn only if it is this many times finer than the other.
const ORTHOGONAL_REMOTENESS := 8.0  # An orthogonal camera stands this many of its sizes back.
const ENVIRONMENT_MILLISECONDS := 500
const COSTLY_EFFECTS := ["ssr", "ssao", "ssil", "sdfgi", "glow", "volumetric_fog"]
const HALVES := RenderingDevice.DATA_FORMAT_R16G16B16A16_SFLOAT

var texture := Texture2DRD.new()

var _gpu: ThawGpu
var _views: Array[View] = []
var _environment: Environment
var _environment_due := 0
var _target: RID
var _size := Vector2i.ZERO
var _inputs: Array[Dictionary] = []


func _init(water: Node3D, gpu: ThawGpu) -> void:
	_gpu = gpu
	for index: int in 2:
		_views.append(View.new(water, _lay.bind(index)))


## Draws it in the coming frame. Returns false if the camera does not see the water from above.
func request(camera: Camera3D, outline: PackedVector3Array) -> bool:
	var level := outline[0].y
	var pose := camera.get_camera_transform()
	var seen := outline
	for plane: Plane in camera.get_frustum():
		seen = Geometry3D.clip_polygon(seen, plane)
	var eye := pose.origin
	if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		eye += pose.basis.z * camera.size * ORTHOGONAL_REMOTENESS
	if seen.is_empty() or eye.y < level + LOWEST_EYE:
		return false

	var squares := _squares_over(seen, eye, -pose.basis.z)
	var screen := Vector2i(camera.get_viewport().get_visible_rect().size)
	var clip := camera.get_camera_projection() * Projection(pose.affine_inverse())
	var height := eye.y - level
	var up := Transform3D(Basis.looking_at(Vector3.UP, Vector3.BACK), eye - Vector3.UP * 2 * height)
	var inputs: Array[Dictionary] = []
	_copy_environment(camera)
	for index: int in squares.size():
		var view := _views[index]
		var offset := squares[index].get_center() - Vector2(eye.x, eye.z)
		var side := squares[index].size.x
		RenderingServer.camera_set_transform(view.camera, up)
		RenderingServer.camera_set_frustum(view.camera, side, offset, height, height + camera.far)
		view.request(clampi(screen.y, FEWEST_PIXELS, MOST_PIXELS), camera.cull_mask, _environment)
		var from_screen := _screen_from(squares[index], level, clip).inverse()
		inputs.append({uSquareFromScreen = Transform3D(from_screen), uWidest = index == 0})
	if squares.size() > 1:
		var low := (squares[1].position - squares[0].position) / squares[0].size
		var high := (squares[1].end - squares[0].position) / squares[0].size
		inputs[0].uLeftOut = Vector4(low.x, 1.0 - high.y, high.x, 1.0 - low.y)
	RenderingServer.call_on_render_thread(_begin.bind(Vector2i(screen / 2.0).maxi(1), inputs))
	return true


static func _squares_over(seen: PackedVector3Array, eye: Vector3, ahead: Vector3) -> Array[Rect2]:
	var nearest := INF
	for point: Vector3 in seen:
		nearest = minf(nearest, ahead.dot(point - eye))
	var all := _square_round(seen)
	var close := Geometry3D.clip_polygon(seen, Plane(ahead, eye + ahead * NEAR_REACH * nearest))
	if close.is_empty() or _square_round(close).size.x * NEAR_GAIN > all.size.x:
		return [all]
	return [all, _square_round(close)]


static func _square_round(points: PackedVector3Array) -> Rect2:
	var bounds := Rect2(points[0].x, points[0].z, 0, 0)
	for point: Vector3 in points:
		bounds = bounds.expand(Vector2(point.x, point.z))
	var side := maxf(bounds.size[bounds.size.max_axis_index()], LOWEST_EYE)
	return Rect2(bounds.get_center(), Vector2.ZERO).grow((0.5 + MARGIN) * side)


# The homography from the uv of a square's picture, whose rows run towards -Z, to the screen's.
static func _screen_from(square: Rect2, level: float, clip: Projection) -> Basis:
	var on_screen := func(world: Vector4) -> Vector3:
		var point := clip * world
		return Vector3(point.w + point.x, point.w - point.y, 2.0 * point.w)
	var across: Vector3 = on_screen.call(Vector4(square.size.x, 0, 0, 0))
	var down: Vector3 = on_screen.call(Vector4(0, 0, -square.size.y, 0))
	var corner: Vector3 = on_screen.call(Vector4(square.position.x, level, square.end.y, 1))
	return Basis(across, down, corner)


# The mirror has the scene's sky and ambient light, without its costly effects.
func _copy_environment(camera: Camera3D) -> void:
	if Time.get_ticks_msec() < _environment_due:
		return
	_environment_due = Time.get_ticks_msec() + ENVIRONMENT_MILLISECONDS
	var original := camera.environment if camera.environment else camera.get_world_3d().environment
	_environment = original.duplicate() if original else null
	for effect: String in COSTLY_EFFECTS if original else []:
		_environment.set(effect + "_enabled", false)


func _begin(size: Vector2i, inputs: Array[Dictionary]) -> void:
	_inputs = inputs
	if size == _size:
		return
	_size = size
	var former := _target
	_target = _gpu.texture(size, HALVES, ThawGpu.Sampling.LINEAR)
	texture.texture_rd_rid = _target
	if former.is_valid():
		_gpu.release(former)


func _lay(buffers: RenderSceneBuffersRD, index: int) -> void:
	var picture := _gpu.sample_as(buffers.get_color_layer(0), ThawGpu.Sampling.LINEAR)
	var groups := Vector3i(ceili(float(_size.x) / Common.PIXELS_PER_GROUP), _size.y, 1)
	_gpu.dispatch(LAY, _inputs[index].merged({uMirror = _target, uPicture = picture}), groups)
