@tool
class_name ThawSnowGround
extends Node3D
## A rectangle of snow that takes marks, centred on this node.
##
## Give a body a [ThawSnowMarker] to have it leave prints or a track, or call [method stamp] and
## [method press_line]. Marks need the Forward+ or the Mobile renderer, and are not saved.

const Field := preload("field.gd")
const Imprint := preload("imprint.gd")
const Mark := preload("mark.gd")
const Patches := preload("patches.gd")
const SHADER: Shader = preload("snow_ground.gdshader")
const WEATHER: ThawWeatherParams = preload("res://addons/thaw/tuned/weather.tres")
## Every ground is in this group.
const GROUP := &"thaw_snow_grounds"
## The most bodies that darken the snow under themselves, as in the shader.
const _MOST_SHADES := 8

## The shape of marks, and the look of the snow.
@export var params: ThawSnowParams = preload("res://addons/thaw/tuned/snow.tres"):
	set(value):
		if params and params.changed.is_connected(_apply_params):
			params.changed.disconnect(_apply_params)
		params = value
		_build_soon()
## The field keeps its finest detail round this node. With none, it follows the camera.
@export var target: Node3D
## Along X and Z.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector2(64, 64):
	set(value):
		size = value.maxf(0.1)
		_build_soon()
## Texels along a side of the field's finest level.
@export_enum("512:512", "1024:1024", "2048:2048", "4096:4096") var resolution := 2048:
	set(value):
		resolution = value
		_build_soon()

@export_group("Terrain")
## The height of the snow's surface above this node, in the red channel. Columns run to +X and rows
## to +Z, and the outer samples lie on the edges. With none, the ground is level.
@export var heights: Image:
	set(value):
		heights = value
		_build_soon()
## The metres that a value of 1 in [member heights] stands for.
@export var height_scale := 1.0:
	set(value):
		height_scale = value
		_build_soon()
## The world Y of any water. Beside it and under it, the ground is bare.
@export var water_level := -10000.0:
	set(value):
		water_level = value
		_material.set_shader_parameter(&"ground_water_level", value)
## Gives the ground a static body, which lies as deep in the snow as a footprint's floor.
@export var collision := true:
	set(value):
		collision = value
		_build_soon()

var _material := ShaderMaterial.new()
var _field: Field
var _patches: Patches
var _body: StaticBody3D
var _heights: Image
var _area: Rect2
var _built_at: Vector3
var _built_for: Array = []
var _is_build_due := false
var _queue: Array[Mark] = []
var _imprints: Dictionary[Texture2D, Imprint] = {}
var _shades := PackedVector4Array()
var _forgotten_at := 0.0


func _init() -> void:
	process_priority = 100  # After the markers.
	_material.shader = SHADER
	_material.set_shader_parameter(&"ground_noise", Field.NOISE)
	add_to_group(GROUP)
	set_notify_transform(true)


func _ready() -> void:
	ThawLight.shine_on(_material)
	WEATHER.changed.connect(_apply_params)
	set_process(not Engine.is_editor_hint())  # The editor would redraw without a pause.
	_build()


func _process(delta: float) -> void:
	if not params:
		return
	var camera := get_viewport().get_camera_3d()
	var followed: Node3D = target if is_instance_valid(target) else camera
	if _field:
		var centre := _flat(followed.global_position if followed else global_position)
		_field.snowfall = WEATHER.snowfall * (1.0 - WEATHER.thaw)
		for mark: Mark in _queue:
			if mark.kind != Field.Constants.SMOOTH_AWAY:
				_patches.note_mark(mark.area, _field.half_lives)
		if _field.half_lives > _forgotten_at + Field.FADED:
			_patches.forget_marks_before(_forgotten_at)
			_forgotten_at = _field.half_lives
		RenderingServer.call_on_render_thread(_field.update.bind(delta, centre, _queue))
		RenderingServer.call_on_render_thread(_field.apply_to.bind(_material))
		_queue = []
	_refine_for(camera)
	_material.set_shader_parameter(&"ground_shade_count", _shades.size())
	_material.set_shader_parameter(&"ground_shades", _shades)
	_shades = PackedVector4Array()


func _notification(what: int) -> void:
	if what == NOTIFICATION_TRANSFORM_CHANGED:
		update_configuration_warnings()
		if global_position != _built_at:
			_build_soon()
	elif what == NOTIFICATION_ENTER_TREE and not _patches:
		_build_soon()
	elif what == NOTIFICATION_PREDELETE:
		_drop_field()


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	if not params:
		warnings.append("The ground needs parameters, such as addons/thaw/tuned/snow.tres.")
	if is_inside_tree() and not global_basis.is_equal_approx(Basis.IDENTITY):
		warnings.append("The ground does not turn or scale. Set its size and heights instead.")
	return warnings


## Whether a point of the world is over or under the ground's rectangle.
func covers(point: Vector3) -> bool:
	return _area.has_point(_flat(point))


## The world Y of the untouched surface at a point's X and Z.
func height_at(point: Vector3) -> float:
	if not _heights:
		return global_position.y
	var last := _heights.get_size() - Vector2i.ONE
	var place := ((_flat(point) - _area.position) / size).clampf(0.0, 1.0) * Vector2(last)
	var low := Vector2i(place)
	var high := (low + Vector2i.ONE).min(last)
	var part := place - Vector2(low)
	var near := lerpf(_heights.get_pixelv(low).r, _heights.get_pixel(high.x, low.y).r, part.x)
	var far := lerpf(_heights.get_pixel(low.x, high.y).r, _heights.get_pixelv(high).r, part.x)
	return global_position.y + lerpf(near, far, part.y) * height_scale


## Presses all the snow within [param radius] of a segment. A strength of 1 is a full press, and a
## negative one smooths marks away.
func press_line(from: Vector3, to: Vector3, radius: float, strength := 1.0) -> void:
	const MOST_PIECES := 1024
	if not (_field and radius > 0.0 and strength != 0.0 and (from + to).is_finite()):
		return
	# Short pieces cover fewer texels. Smoothing would count twice where they overlap.
	var pieces := 1 if strength < 0.0 else ceili(from.distance_to(to) / maxf(4.0 * radius, 1.0))
	pieces = clampi(pieces, 1, MOST_PIECES)
	var hop := _flat(to - from) / pieces
	for i: int in pieces:
		var start := _flat(from) + hop * i
		_queue.append(Mark.line(params, start, start + hop, radius, clampf(strength, -1.0, 1.0)))


## Presses a picture, such as one of addons/thaw/textures/brushes/. Its top points to +Z, turned by
## [param heading] radians about +Y.
func stamp(brush: Texture2D, at: Vector3, radius: float, strength := 1.0, heading := 0.0) -> void:
	if not (_field and radius > 0.0 and strength > 0.0 and at.is_finite()):
		return
	if not _imprints.has(brush):
		_imprints[brush] = Imprint.new(brush)
	var shape := _imprints[brush]
	_queue.append(Mark.stamp(params, shape, _flat(at), radius, minf(strength, 1.0), heading))


## Darkens the snow round a point for one frame, as a body does that hides the sky from it.
func shade(at: Vector3, radius: float, amount: float) -> void:
	if _shades.size() < _MOST_SHADES:
		_shades.append(Vector4(at.x, at.z, radius, amount))


## Wipes every mark away.
func clear() -> void:
	_queue = []
	if _field:
		RenderingServer.call_on_render_thread(_field.clear)
		_patches.forget_marks_before(INF)


## Sets the uniforms of field.gdshaderinc, so that a material of your own can read the marks.
## Call it in each frame.
func apply_field_to(material: ShaderMaterial) -> void:
	params.apply_to(material)
	if _field:
		RenderingServer.call_on_render_thread(_field.apply_to.bind(material))


func _build_soon() -> void:
	if is_node_ready() and not _is_build_due:
		_is_build_due = true
		_build.call_deferred()


func _build() -> void:
	_is_build_due = false
	update_configuration_warnings()
	for part: Node in [_patches, _body]:
		if part:
			part.queue_free()
	_patches = null
	_body = null
	_drop_field()
	if not params or not is_inside_tree():
		return
	_built_for = _layout()
	if not params.changed.is_connected(_apply_params):
		params.changed.connect(_apply_params)
	if ThawGpu.is_available() and not Engine.is_editor_hint():
		_field = Field.new(params, resolution)
	_build_terrain()
	_apply_params()


func _build_terrain() -> void:
	_built_at = global_position
	_area = Rect2(_flat(_built_at) - size * 0.5, size)
	_heights = null
	var metres := PackedFloat32Array([0.0, 0.0, 0.0, 0.0])
	var samples := Vector2i(2, 2)
	if heights and mini(heights.get_width(), heights.get_height()) > 1:
		_heights = heights.duplicate()
		_heights.decompress()
		_heights.clear_mipmaps()
		_heights.convert(Image.FORMAT_RF)
		samples = _heights.get_size()
		metres = _heights.get_data().to_float32_array()
		for i: int in metres.size():
			metres[i] *= height_scale
	var image := Image.create_from_data(
		samples.x, samples.y, false, Image.FORMAT_RF, metres.to_byte_array()
	)
	var cell := size / Vector2(samples - Vector2i.ONE)
	var shape := HeightMapShape3D.new()
	shape.update_map_data_from_image(image, 0.0, 1.0)
	var span := Vector2(shape.get_min_height(), shape.get_max_height())
	_material.set_shader_parameter(&"ground_heights", ImageTexture.create_from_image(image))
	_material.set_shader_parameter(&"ground_area", _area)
	_material.set_shader_parameter(&"ground_height", global_position.y)
	var spacing := minf(cell.x, cell.y) if _heights else INF
	span += Vector2.ONE * global_position.y
	_patches = Patches.new(_material, params, _area, span, spacing)
	add_child(_patches, false, INTERNAL_MODE_BACK)
	if collision and not Engine.is_editor_hint():
		_add_body(shape, cell)


func _add_body(terrain: HeightMapShape3D, cell: Vector2) -> void:
	var collider := CollisionShape3D.new()
	if _heights:
		collider.shape = terrain
		collider.scale = Vector3(cell.x, 1.0, cell.y)
	else:
		var slab := BoxShape3D.new()
		slab.size = Vector3(size.x, 1.0, size.y)
		collider.shape = slab
		collider.position.y = -0.5
	_body = StaticBody3D.new()
	_body.add_child(collider)
	add_child(_body, false, INTERNAL_MODE_BACK)


func _drop_field() -> void:
	if _field:
		_material.set_shader_parameter(&"field_last_level", 0)
		var field := _field  # The function keeps it alive until it has run.
		RenderingServer.call_on_render_thread(func() -> void: field.free_all())
	_field = null
	_imprints.clear()
	_queue = []
	_forgotten_at = 0.0


## The parameters that the field's pages depend on.
func _layout() -> Array:
	return [params.texel_size, params.field_size]


func _apply_params() -> void:
	if not params:
		return
	params.apply_to(_material)
	_material.set_shader_parameter(&"ground_thaw", WEATHER.thaw)
	if Engine.is_editor_hint():
		_refine_for(null)
	if not params.noise_map:
		_material.set_shader_parameter(&"snow_noise_map", Field.NOISE)
	if _body:
		_body.position.y = -params.displacement * params.footprint_strength
	if _layout() != _built_for:
		_build_soon()


func _refine_for(camera: Camera3D) -> void:
	const CELLS_WITH_NO_CAMERA := 256.0
	const MOST_ROWS := 900.0  # A taller picture gets no finer mesh.
	if not _patches:
		return
	_patches.is_thawing = WEATHER.thaw > 0.0
	if not camera:
		var far_above := Vector3(0.0, size.length() * 100.0, 0.0)
		_patches.refine(global_position + far_above, 0.01 / CELLS_WITH_NO_CAMERA)
		return
	var eye := camera.global_position
	eye.y = absf(eye.y - height_at(eye))
	var radians_per_pixel := 2.0 * tan(deg_to_rad(camera.fov) * 0.5)
	radians_per_pixel /= clampf(get_viewport().get_visible_rect().size.y, 1.0, MOST_ROWS)
	_patches.refine(eye, params.mesh_edge * radians_per_pixel)


static func _flat(point: Vector3) -> Vector2:
	return Vector2(point.x, point.z)
