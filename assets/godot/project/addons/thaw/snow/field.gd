@tool
extends RefCounted
## How far each spot of the snow is pressed. It pays only for what changes: the brushes, the decay
## and the normals run on the pages that have marks.
##
## The field has up to four levels, each with texels three times as wide as the one before, and so
## with a wider window. A mark that a window leaves behind lives on in the coarser levels.
## Call [method update] and [method free_all] on the render thread.

const Constants := preload("res://addons/thaw/constants/effects/snow/constants.gd")
const Level := preload("level.gd")
const Mark := preload("mark.gd")
const BRUSH: ThawKernel = preload("res://addons/thaw/kernels/effects/snow/brush.tres")
const NEW_PAGE: ThawKernel = preload("res://addons/thaw/kernels/effects/snow/new_page.tres")
const NORMALS: ThawKernel = preload("res://addons/thaw/kernels/effects/snow/height_to_normal.tres")
const NOISE: Texture2D = preload("res://addons/thaw/textures/noise.png")

## A page is forgotten this many half-lives after it was last pressed.
const FADED := 10.0
## The vec4s in a quad of brush.vert.
const _BRUSH_ATTRIBUTES := 6
## The outermost texels of a slot have no shape.
const _SHAPED := Rect2i(1, 1, Constants.PAGE_STRIDE - 2, Constants.PAGE_STRIDE - 2)

## The two textures that encoding.glsl explains.
var marks := Texture2DRD.new()
var shapes := Texture2DRD.new()
## Rises as marks fade.
var half_lives := 0.0
## Falling snow refills marks too. It runs from 0 to 1.
var snowfall := 0.0

var _params: ThawSnowParams
var _levels: Array[Level] = []
var _atlas_size := Vector2i.ZERO
var _centre := Vector2.ZERO
## The texels hold each mark as it would have been after this many half-lives.
var _epoch := 0.0
var _gpu := ThawGpu.new()
var _block := RID()
## The quads of height_to_normal.vert that are due.
var _stale := PackedVector4Array()


## [param resolution] is the texels along a side of the finest level. The others have half as many.
func _init(params: ThawSnowParams, resolution: int) -> void:
	const SPARE_PAGES := 6
	_params = params
	var finest_side := floori(float(resolution) / Constants.PAGE_SIDE)
	var texel := params.texel_size
	for slot: Vector2i in [Vector2i(0, 0), Vector2i(2, 0), Vector2i(2, 1), Vector2i(3, 0)]:
		var needed := ceili(params.field_size / texel / Constants.PAGE_SIDE) + SPARE_PAGES
		var side := mini(finest_side if _levels.is_empty() else finest_side >> 1, needed)
		var level := Level.new(texel, slot * (finest_side >> 1), side)
		_levels.append(level)
		_atlas_size = _atlas_size.max((level.first_slot + level.window.size) * Level.SLOT.size)
		if _levels.size() > 1 and texel >= Constants.COARSE_ENOUGH_TEXEL:
			break
		texel *= Constants.LEVEL_RATIO


## Lets [param seconds] of refill pass, moves the field to [param centre], and draws the new marks.
func update(seconds: float, centre: Vector2, new_marks: Array[Mark]) -> void:
	if not _block.is_valid():
		_allocate()
	_decay(seconds)
	_follow(centre)
	if not new_marks.is_empty():
		_gpu.update(_block, _params.pack())
		_press(new_marks)
	_update_normals()


func clear() -> void:
	for level: Level in _levels:
		_forget(level, level.marked.keys())
	_update_normals()


## Sets the uniforms of field.gdshaderinc.
func apply_to(material: ShaderMaterial) -> void:
	var layouts := PackedVector4Array()
	var centres := PackedVector2Array()
	for level: Level in _levels:
		var slot := level.first_slot
		layouts.append(Vector4(1.0 / level.texel, level.window.size.x, slot.x, slot.y))
		centres.append(Rect2(level.window).get_center() * level.page_metres())
	material.set_shader_parameter(&"field_marks", marks)
	material.set_shader_parameter(&"field_shapes", shapes)
	material.set_shader_parameter(&"field_levels", layouts)
	material.set_shader_parameter(&"field_centres", centres)
	material.set_shader_parameter(&"field_last_level", _levels.size() - 1)
	material.set_shader_parameter(&"field_refilling", float(_refill_rate() > 0.0))
	material.set_shader_parameter(&"field_fade", pow(2.0, _epoch - half_lives))


func free_all() -> void:
	marks.texture_rd_rid = RID()
	shapes.texture_rd_rid = RID()
	_gpu.free_all()


func _allocate() -> void:
	const LINEAR := ThawGpu.Sampling.LINEAR
	const FLAT := Constants.ZERO_SLOPE_BYTE
	var pairs := _gpu.texture(_atlas_size, RenderingDevice.DATA_FORMAT_R16G16_SFLOAT, LINEAR)
	var bytes := _gpu.texture(_atlas_size, RenderingDevice.DATA_FORMAT_R8G8B8A8_UNORM, LINEAR)
	_gpu.clear(bytes, Color(FLAT, FLAT, Constants.ZERO_DEPTH_BYTE, FLAT) / 255.0)
	marks.texture_rd_rid = pairs
	shapes.texture_rd_rid = bytes
	_block = _gpu.uniform_buffer(_params.pack())


## How many times in a second marks refill to 1% of their depth.
func _refill_rate() -> float:
	var by_itself := 1.0 / _params.decay_seconds if _params.decay_seconds > 0.0 else 0.0
	return by_itself + snowfall / _params.snowfall_refill_seconds


## Readers apply the decay within a half-life. The texels change only by powers of two, which are
## exact in any float format.
func _decay(seconds: float) -> void:
	half_lives += minf(log(100.0) / log(2.0) * _refill_rate() * seconds, 2.0 * FADED)
	var whole := floorf(half_lives - _epoch)
	if whole == 0.0:
		return
	_epoch += whole
	for level: Level in _levels:
		var is_faded := func(page: Vector2i) -> bool: return level.marked[page] < _epoch - FADED
		_forget(level, level.marked.keys().filter(is_faded))
		_scale(level, level.marked.keys(), pow(0.5, whole))


func _forget(level: Level, pages: Array) -> void:
	_scale(level, pages, 0.0)
	for page: Vector2i in pages:
		level.marked.erase(page)


## Multiplies whole pages, with a smoothing brush that is far wider than they are.
func _scale(level: Level, pages: Array, factor: float) -> void:
	const EVERYWHERE := 1e6
	var brush := PackedVector4Array()
	brush.resize(_BRUSH_ATTRIBUTES)
	brush[3] = Vector4(EVERYWHERE, 1.0 - factor, 1.0, 1.0)
	var quads := PackedVector4Array()
	for page: Vector2i in pages:
		brush[0] = level.quad_of(page)
		quads.append_array(brush)
		_touch(level, page, Level.SLOT)
	_draw_brushes(Mark.line(_params, Vector2.ZERO, Vector2.ZERO, 0.0, -1.0), quads)


## Coarser levels move first, as the pages that enter a window start from theirs.
func _follow(centre: Vector2) -> void:
	_centre = centre
	for index: int in range(_levels.size() - 1, -1, -1):
		var level := _levels[index]
		var before := level.window
		level.window = level.window_round(centre)
		if level.window == before:
			continue
		var has_left := func(page: Vector2i) -> bool: return not level.window.has_point(page)
		_forget(level, level.marked.keys().filter(has_left))
		if index + 1 < _levels.size():
			_update_normals()
			_fill_new_pages(level, _levels[index + 1], before)


func _fill_new_pages(level: Level, coarser: Level, before: Rect2i) -> void:
	const RATIO := Constants.LEVEL_RATIO
	var quads := PackedVector4Array()
	for parent: Vector2i in coarser.marked:
		var children := level.window.intersection(Rect2i(parent * RATIO, Vector2i(RATIO, RATIO)))
		if not children.has_area() or before.encloses(children):
			continue
		for y: int in range(children.position.y, children.end.y):
			for x: int in range(children.position.x, children.end.x):
				var page := Vector2i(x, y)
				if before.has_point(page):
					continue
				var offset := (level.corner_of(page) - coarser.corner_of(parent)) / coarser.texel
				var source := Vector2(coarser.origin_of(parent)) + offset
				quads.append(level.quad_of(page))
				quads.append(Vector4(source.x, source.y, 1.0 / RATIO, 1.0))
				level.marked[page] = coarser.marked[parent]
				_touch(level, page, Level.SLOT)
	var inputs := {uTargetSize = _atlas_size, uShapes = shapes.texture_rd_rid}
	_gpu.draw_quads(NEW_PAGE, inputs, marks.texture_rd_rid, quads, 2)


## One draw takes each run of marks that have the same kind and imprint.
func _press(new_marks: Array[Mark]) -> void:
	var first := new_marks[0]
	var quads := PackedVector4Array()
	for mark: Mark in new_marks:
		if mark.kind != first.kind or mark.imprint != first.imprint:
			_draw_brushes(first, quads)
			quads.clear()
			first = mark
		for level: Level in _levels:
			_cut_into_pages(mark, level, quads)
	_draw_brushes(first, quads)


func _cut_into_pages(mark: Mark, level: Level, quads: PackedVector4Array) -> void:
	var presses := mark.kind != Constants.SMOOTH_AWAY
	var area := mark.area
	# Coarse levels average several samples in each texel, so as not to miss a boot.
	var samples := 1.0
	if presses and level == _levels[-1]:
		samples = Constants.COARSEST_SAMPLES
		area = area.grow(level.texel * 0.5)
	elif level != _levels[0] and level.texel > Constants.WIDEST_SINGLE_SAMPLE:
		samples = 2.0
	var fade := Vector4.ONE * pow(2.0, half_lives - _epoch)
	var pages := level.pages_under(area)
	for y: int in range(pages.position.y, pages.end.y):
		for x: int in range(pages.position.x, pages.end.x):
			var page := Vector2i(x, y)
			var corner := level.corner_of(page)
			var low := ((area.position - corner) / level.texel).floor()
			var high := ((area.end - corner) / level.texel).ceil()
			var part := Level.SLOT.intersection(Rect2i(low, high - low))
			var start := corner + part.position * level.texel
			var ground := Vector4(start.x, start.y, level.texel, samples)
			var texels := level.quad_of(page, part)
			quads.append_array([texels, ground, mark.place, mark.press, Vector4.ZERO, fade])
			_touch(level, page, part)
			if presses:
				level.marked[page] = half_lives


func _draw_brushes(like: Mark, quads: PackedVector4Array) -> void:
	if quads.is_empty():
		return
	var noise := _gpu.borrow(NOISE, ThawGpu.Sampling.LINEAR_REPEAT)
	var inputs := {
		KIND = like.kind,
		PLAIN = _params.berm == 0.0 and _params.crumble == 0.0,
		snowParams = _block,
		uNoise = noise,
		uWalls = like.imprint.walls(_gpu, _params) if like.imprint else noise,
		uWallsArea = like.imprint.walls_area if like.imprint else Vector4.ZERO,
		uTargetSize = _atlas_size,
		uFieldCentre = _centre,
	}
	var blend := ThawGpu.Blend.MULTIPLY if like.kind == Constants.SMOOTH_AWAY else ThawGpu.Blend.MAX
	_gpu.draw_quads(BRUSH, inputs, marks.texture_rd_rid, quads, _BRUSH_ATTRIBUTES, blend)


## Notes that a part of a slot has changed, and with it the normals of the texels beside it.
func _touch(level: Level, page: Vector2i, part: Rect2i) -> void:
	_stale.append(level.quad_of(page, _SHAPED.intersection(part.grow(1))))
	_stale.append(Vector4.ONE * level.texel)


func _update_normals() -> void:
	if _stale.is_empty():
		return
	var inputs := {uTargetSize = _atlas_size, uMarks = marks.texture_rd_rid}
	_gpu.draw_quads(NORMALS, inputs, shapes.texture_rd_rid, _stale, 2)
	_stale.clear()
