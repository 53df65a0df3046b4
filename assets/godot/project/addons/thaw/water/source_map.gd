@tool
extends RefCounted
## The height and foam that one step adds to each texel. Only the tiles that bells touch are
## written. It lives on the render thread.

const Grid := preload("grid.gd")
const Sources := preload("sources.gd")
const Sizes := preload("res://addons/thaw/constants/effects/water/constants.gd")
const Tuning := preload("res://addons/thaw/constants/effects/water/source_constants.gd")
const SUM: ThawKernel = preload("res://addons/thaw/kernels/effects/water/sources.tres")
const LONGEST_LIST := 1 << 16
const END := -1

var texture: RID

var _gpu: ThawGpu
var _list := PackedVector4Array()  # Laid out as the kernel says.
var _heads: Dictionary[Vector2i, int] = {}  # For each tile that is touched, its last link.


func _init(gpu: ThawGpu, resolution: int) -> void:
	_gpu = gpu
	texture = gpu.texture(
		Vector2i.ONE * resolution,
		RenderingDevice.DATA_FORMAT_R32G32_SFLOAT,
		ThawGpu.Sampling.NEAREST
	)


## Replaces the map's contents. [param waves] are the solver's inputs over [param grid].
func write(bells: Array[Sources.Bell], grid: Grid, waves: Dictionary) -> void:
	if not _heads.is_empty():
		_gpu.clear(texture)
	_heads.clear()
	_list.clear()
	for bell: Sources.Bell in bells:
		_link(bell, grid)
	if _heads.is_empty():
		return
	var first_tile := _list.size()
	for tile: Vector2i in _heads:
		_list.append(Vector4(tile.x, tile.y, _heads[tile], 0))
	var list := _gpu.texel_buffer(_list.to_byte_array())  # Godot cannot update one.
	var inputs := waves.merged({uList = list, uSources = texture, uFirstTile = first_tile})
	_gpu.dispatch(SUM, inputs, Vector3i(_heads.size(), 1, 1))
	_gpu.release(list)


func _link(bell: Sources.Bell, grid: Grid) -> void:
	var across := bell.forward.orthogonal() * bell.half_size.x
	var along := bell.forward * bell.half_size.y
	var reach := Vector2(Vector2(across.x, along.x).length(), Vector2(across.y, along.y).length())
	var touched := Rect2(bell.from, Vector2.ZERO).expand(bell.to)
	reach *= Tuning.BELL_REACH
	touched = touched.grow_individual(reach.x, reach.y, reach.x, reach.y).intersection(grid.rect())
	if not touched.has_area():
		return
	var tile_metres := Sizes.SOURCE_TILE_SIDE * grid.texel()
	var last := roundi(grid.side / tile_metres) - 1
	var low := Vector2i((touched.position - grid.origin) / tile_metres).mini(last)
	var high := Vector2i((touched.end - grid.origin) / tile_metres).mini(last)
	# Each tile may need a link and an entry of its own, and the shape takes two more.
	var entries := 2 * Rect2i(low, high - low + Vector2i.ONE).get_area() + 2
	if _list.size() + _heads.size() + entries > LONGEST_LIST:
		return

	var oval_from_world := Transform2D(across, along, Vector2.ZERO).affine_inverse()
	var path := oval_from_world * (bell.to - bell.from)
	var axes := oval_from_world.rotated(-path.angle())
	var middle := (bell.from + bell.to) / 2.0
	var shape := _list.size()
	_list.append(Vector4(axes.x.x, axes.y.x, axes.x.y, axes.y.y))
	_list.append(Vector4(middle.x, middle.y, path.length(), bell.rings))
	for y: int in range(low.y, high.y + 1):
		for x: int in range(low.x, high.x + 1):
			var next: int = _heads.get(Vector2i(x, y), END)
			_heads[Vector2i(x, y)] = _list.size()
			_list.append(Vector4(shape, next, bell.height, bell.foam))
