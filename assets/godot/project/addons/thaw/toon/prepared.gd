extends RefCounted
## A mesh from [ThawCoverMesh], which all the nodes with the same source share, and its vertices as
## the kernels read them.

const Prepared := preload("prepared.gd")

## The vec4s of a MeshVertex in effects/toon/settle.comp.
const VECTORS_A_VERTEX := 6

static var _shared: Dictionary[Array, WeakRef] = {}
## What was slow to make is kept for as long as its source, by the instance id of that.
static var _kept: Dictionary[int, Prepared] = {}

var mesh: ArrayMesh

var _is_outdated := false
var _vertices := PackedByteArray()
var _indices := PackedInt32Array()


static func of(source: Mesh, lips: ThawCoverMesh.Lips, shortest_edge: float) -> Prepared:
	var is_ready := ThawCoverMesh.is_prepared(source)
	var key: Array = [source.get_instance_id(), -1 if is_ready else lips]
	var prepared: Prepared = _shared[key].get_ref() if _shared.has(key) else null
	if not prepared or prepared._is_outdated:
		prepared = Prepared.new()
		prepared.mesh = source as ArrayMesh
		if not is_ready:
			prepared.mesh = ThawCoverMesh.prepare(source, lips, shortest_edge)
			_keep(source, prepared)
		source.changed.connect(prepared._outdate)
		_shared[key] = weakref(prepared)
	return prepared


static func _keep(source: Mesh, prepared: Prepared) -> void:
	for id: int in _kept.keys():
		if not is_instance_id_valid(id):
			_kept.erase(id)
	_kept[source.get_instance_id()] = prepared


## The box round any skinned mesh in a pose.
static func posed_bounds(source: Mesh, pose: Array[Transform3D]) -> AABB:
	var bounds := AABB(Vector3.INF, Vector3.ZERO)
	for surface: int in source.get_surface_count():
		var arrays := source.surface_get_arrays(surface)
		var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
		var moves := _moves(arrays, pose)
		for index: int in positions.size():
			var at := moves[index] * positions[index] if moves else positions[index]
			bounds = bounds.expand(at) if bounds.is_finite() else AABB(at, Vector3.ZERO)
	return bounds


## What a pose does to each vertex of a surface.
static func _moves(arrays: Array, pose: Array[Transform3D]) -> Array[Transform3D]:
	var moves: Array[Transform3D] = []
	if pose.is_empty() or arrays[Mesh.ARRAY_BONES] == null:
		return moves
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var bones: PackedInt32Array = arrays[Mesh.ARRAY_BONES]
	var weights: PackedFloat32Array = arrays[Mesh.ARRAY_WEIGHTS]
	var slots := roundi(float(bones.size()) / positions.size())
	for first: int in range(0, bones.size(), slots):
		var move := pose[bones[first]]
		var total := weights[first]
		for slot: int in range(first + 1, first + slots):
			if weights[slot] > 0.0:
				total += weights[slot]
				move = move.interpolate_with(pose[bones[slot]], weights[slot] / total)
		moves.append(move)
	return moves


func is_skinned() -> bool:
	return mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_BONES != 0


## Where a surface's vertices start among those of the whole mesh.
func first_vertex(surface: int) -> int:
	var first := 0
	for earlier: int in surface:
		first += mesh.surface_get_array_len(earlier)
	return first


func vertex_count() -> int:
	return first_vertex(mesh.get_surface_count())


func vertex_bytes(pose: Array[Transform3D]) -> PackedByteArray:
	if _vertices and not pose:
		return _vertices
	var vectors := PackedVector4Array()
	vectors.resize(VECTORS_A_VERTEX * vertex_count())
	for surface: int in mesh.get_surface_count():
		if mesh.surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLES:
			_fill(vectors, surface, pose)
	if pose:
		return vectors.to_byte_array()
	_vertices = vectors.to_byte_array()
	return _vertices


## The triangles of all surfaces.
func indices() -> PackedInt32Array:
	for surface: int in mesh.get_surface_count() if _indices.is_empty() else 0:
		if mesh.surface_get_primitive_type(surface) == Mesh.PRIMITIVE_TRIANGLES:
			var first := first_vertex(surface)
			var own: PackedInt32Array = mesh.surface_get_arrays(surface)[Mesh.ARRAY_INDEX]
			for index: int in own:
				_indices.append(first + index)
	return _indices


func _outdate() -> void:
	_is_outdated = true


func _fill(vectors: PackedVector4Array, surface: int, pose: Array[Transform3D]) -> void:
	var arrays := mesh.surface_get_arrays(surface)
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var normals: PackedVector3Array = arrays[Mesh.ARRAY_NORMAL]
	var tangents: PackedFloat32Array = arrays[Mesh.ARRAY_TANGENT]
	var covers: PackedFloat32Array = arrays[Mesh.ARRAY_CUSTOM0]
	var lips: PackedFloat32Array = arrays[Mesh.ARRAY_CUSTOM2]
	var moves := _moves(arrays, pose)
	var in_frames := is_skinned()
	var slot := VECTORS_A_VERTEX * first_vertex(surface)
	for index: int in positions.size():
		var x := 4 * index
		var at := positions[index]
		var normal := Vector3(covers[x], covers[x + 1], covers[x + 2])
		if in_frames:
			var tangent := Vector3(tangents[x], tangents[x + 1], tangents[x + 2])
			normal = Basis(tangent, normals[index].cross(tangent), normals[index]) * normal
		if moves:
			at = moves[index] * at
			normal = moves[index].basis * normal
		vectors[slot] = Vector4(at.x, at.y, at.z, 0.0)
		vectors[slot + 1].w = lips[x + 3]
		vectors[slot + 2] = Vector4(normal.x, normal.y, normal.z, 0.0)
		slot += VECTORS_A_VERTEX
