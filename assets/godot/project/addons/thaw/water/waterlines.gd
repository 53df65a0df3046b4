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
	var sheet := AABB(Vector3(grid.origin.x, level, grid.origin.y), Vector3(grid.side, 0, grid.side))
	return pieces.filter(func(piece: Scenery.Piece) -> bool: return piece.bounds().intersects(sheet))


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


## Lets go of the meshes that have been read, as they may have changed or gone.
func forget_meshes() -> void:
	RenderingServer.call_on_render_thread(_release.bind(_triangles.values()))
	_triangles.clear()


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


func _release(all: Array) -> void:
	for triangles: Triangles in all:
		for buffers: Dictionary in triangles.buffers:
			for buffer: RID in buffers.values():
				_gpu.release(buffer)


## Each member has an entry for each surface of a mesh.
class Triangles:
	var positions: Array[PackedVector3Array] = []
	var indices: Array[PackedInt32Array] = []
	var buffers: Array[Dictionary] = []

	func _init(mesh: Mesh) -> void:
		for surface: int in mesh.get_surface_count():
			var layout := RenderingServer.mesh_get_surface(mesh.get_rid(), surface)
			var arrays := mesh.surface_get_arrays(surface)
			var has_triangles: bool = layout.primitive == RenderingServer.PRIMITIVE_TRIANGLES
			if not has_triangles or not arrays[Mesh.ARRAY_VERTEX] is PackedVector3Array:
				continue
			var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
			var given: Variant = arrays[Mesh.ARRAY_INDEX]
			var order: PackedInt32Array = given if given else range(points.size())
			positions.append(points)
			indices.append(order)
