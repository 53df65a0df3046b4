extends RefCounted
## All the surfaces of a mesh as one list of triangles, which the steps of [ThawCoverMesh] work on.

const Vertex := preload("cover_vertex.gd")

var vertices: Array[Vertex] = []
## Three to a triangle, counter-clockwise.
var corners := PackedInt32Array()
## The diagonal of the mesh's box.
var size := 0.0
## Whether the mesh stands upright, so that only what faces up needs to carry deep cover.
var upright := true


## Returns its index.
func add(vertex: Vertex) -> int:
	vertices.append(vertex)
	return vertices.size() - 1


## The normal of the triangle that starts at corner [param first], as long as twice its area.
func across(first: int) -> Vector3:
	var origin := vertices[corners[first]].position
	var second := vertices[corners[first + 1]].position
	return (second - origin).cross(vertices[corners[first + 2]].position - origin)


## The vertex after the one at [param corner], round its triangle.
func after(corner: int) -> int:
	return corners[corner - 2 if corner % 3 == 2 else corner + 1]


func find_leaders() -> void:
	var leaders: Dictionary[Basis, int] = {}
	for index: int in vertices.size():
		var vertex := vertices[index]
		var place := Basis(vertex.position, vertex.cover_normal, Vector3.ZERO)
		vertex.leader = leaders.get_or_add(place, index)


## Numbers the connected pieces. [param same] gives, for each vertex, one that it is joined to
## besides those of its triangles. Returns the number of each vertex's piece.
func pieces(same: PackedInt32Array) -> PackedInt32Array:
	var parents := same.duplicate()
	for corner: int in corners.size():
		parents[_root(parents, corners[corner])] = _root(parents, after(corner))
	for index: int in parents.size():
		parents[index] = _root(parents, index)
	return parents


static func _root(parents: PackedInt32Array, index: int) -> int:
	while parents[index] != index:
		parents[index] = parents[parents[index]]
		index = parents[index]
	return index
