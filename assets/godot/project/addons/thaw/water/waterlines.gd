@tool
extends RefCounted
## Cuts meshes at the water's level, and maps the nearness of the cuts, for foam and for obstacles.

const Grid := preload("grid.gd")
const Scenery := preload("scenery.gd")
const CUT: ThawKernel = preload("res://addons/thaw/kernels/godot/water/waterline.tres")
## What stays still and slopes by less than 45 degrees is shore, and has the shore's foam.
const UPNESS_OF_SHORE := 0.707

## Nearness falls from 1 at a cut to 0 this many metres from it.
var reach := 1.0

var _gpu: ThawGpu
var _triangles: Dictionary[int, Triangles] = {}  # By the id of the mesh.


func _init(gpu: ThawGpu) -> void:
	_gpu = gpu


## Those of [param pieces] that cross the level within the grid.
static func crossing(
	pieces: Array[Scenery.Piece], grid: Grid, level: float
) -> Array[Scenery.Piece]:
	var corner := Vector3(grid.origin.x, level, grid.origin.y)
	var sheet := AABB(corner, Vector3(grid.side, 0, grid.side))
	return pieces.filter(func(one: Scenery.Piece) -> bool: return one.bounds().intersects(sheet))


## Adds the pieces' cuts to the map that [param target] returns on the render thread.
func draw(
	pieces: Array[Scenery.Piece], grid: Grid, level: float, moving: bool, target: Callable
) -> void:
	var middle := grid.rect().get_center()
	for piece: Scenery.Piece in pieces:
		var inputs := {
			uMapFromMesh = piece.transform.translated(-Vector3(middle.x, level, middle.y)),
			uHalfSide = grid.side / 2.0,
			uReach = reach,
			uMostUpness = 1.0 if moving else UPNESS_OF_SHORE,
		}
		RenderingServer.call_on_render_thread(_cut.bind(_triangles_of(piece.mesh), inputs, target))


## Lets go of the meshes that have changed or gone since they were read.
func forget_outdated_meshes() -> void:
	for id: int in _triangles.keys():
		if _triangles[id].outdated or not is_instance_id_valid(id):
			RenderingServer.call_on_render_thread(_release.bind(_triangles[id]))
			_triangles.erase(id)


func _triangles_of(mesh: Mesh) -> Triangles:
	if not _triangles.has(mesh.get_instance_id()):
		_triangles[mesh.get_instance_id()] = Triangles.new(mesh)
	return _triangles[mesh.get_instance_id()]


func _cut(triangles: Triangles, inputs: Dictionary, target: Callable) -> void:
	for surface: int in triangles.indices.size():
		if triangles.buffers.size() == surface:
			var positions := _gpu.storage_buffer(triangles.positions[surface].to_byte_array())
			var indices := _gpu.storage_buffer(triangles.indices[surface].to_byte_array())
			triangles.buffers.append({Positions = positions, Indices = indices})
		var all := inputs.merged(triangles.buffers[surface])
		var map: RID = target.call()
		_gpu.draw_triangles(CUT, all, map, 2 * triangles.indices[surface].size(), ThawGpu.Blend.MAX)


func _release(triangles: Triangles) -> void:
	for buffers: Dictionary in triangles.buffers:
		for buffer: RID in buffers.values():
			_gpu.release(buffer)


## A mesh's triangles. Each array has an entry for each of its surfaces.
class Triangles:
	var positions: Array[PackedVector3Array] = []
	var indices: Array[PackedInt32Array] = []
	var buffers: Array[Dictionary] = []
	var outdated := false

	func _init(mesh: Mesh) -> void:
		mesh.changed.connect(set.bind(&"outdated", true), CONNECT_ONE_SHOT)
		var given_arrays := mesh as ArrayMesh
		for surface: int in mesh.get_surface_count():
			if given_arrays:
				if given_arrays.surface_get_primitive_type(surface) != Mesh.PRIMITIVE_TRIANGLES:
					continue
			var arrays := mesh.surface_get_arrays(surface)
			if arrays.is_empty() or not arrays[Mesh.ARRAY_VERTEX] is PackedVector3Array:
				continue
			var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
			var given: Variant = arrays[Mesh.ARRAY_INDEX]
			var order: PackedInt32Array = given if given else range(points.size())
			positions.append(points)
			indices.append(order)
