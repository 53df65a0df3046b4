extends RefCounted
## Halves long edges, so that the cover has vertices to live on.

const Triangles := preload("triangles.gd")

## In each round, edges that are longer than the mesh's size over this are halved.
const CUTS: Array[float] = [3.0, 6.0, 12.0, 24.0]
## Refinement stops before it has added this many triangles.
const SPARE_TRIANGLES := 6000

var _mesh: Triangles
## The edges to halve, named by where their middles are, so that both sides of a seam agree.
var _marked: Dictionary[Vector3, bool] = {}
var _middles: Dictionary[Vector2i, int] = {}
var _finer := PackedInt32Array()


func _init(mesh: Triangles) -> void:
	_mesh = mesh


func refine(shortest_edge: float) -> void:
	var most_corners := _mesh.corners.size() + 3 * SPARE_TRIANGLES
	for cuts: float in CUTS:
		if _mesh.size / cuts < shortest_edge:
			return
		_mark(_mesh.size / cuts)
		if _marked.is_empty():
			continue
		# Halving an edge adds a triangle on each side of it.
		if _mesh.corners.size() + 6 * _marked.size() > most_corners:
			return
		_finer = PackedInt32Array()
		var corners := _mesh.corners
		for first: int in range(0, corners.size(), 3):
			_split(Vector3i(corners[first], corners[first + 1], corners[first + 2]), Vector3i.ONE)
		_mesh.corners = _finer


## Slivers are left alone unless they face up, and so is the underside of an upright mesh.
func _mark(edge: float) -> void:
	_marked.clear()
	for first: int in range(0, _mesh.corners.size(), 3):
		var across := _mesh.across(first)
		var rise := across.normalized().y
		var is_sliver := across.length() < 0.3 * edge * edge
		if (is_sliver and rise <= 0.5) or (_mesh.upright and rise < -0.5):
			continue
		for corner: int in range(first, first + 3):
			var a := _mesh.vertices[_mesh.corners[corner]].position
			var b := _mesh.vertices[_mesh.after(corner)].position
			if a.distance_to(b) > (2.5 if is_sliver else 1.0) * edge:
				_marked[a + b] = true


## Cuts the longest marked edge first, which keeps triangles well shaped. [param whole] is 1 for
## each edge that was there before this round.
func _split(corners: Vector3i, whole: Vector3i) -> void:
	var cut := -1
	var longest := 0.0
	for side: int in 3:
		var a := _mesh.vertices[corners[side]].position
		var b := _mesh.vertices[corners[(side + 1) % 3]].position
		if whole[side] == 1 and a.distance_to(b) > longest and _marked.has(a + b):
			cut = side
			longest = a.distance_to(b)
	if cut < 0:
		_finer.append_array([corners.x, corners.y, corners.z])
		return
	var next := (cut + 1) % 3
	var last := (cut + 2) % 3
	var middle := _middle(corners[cut], corners[next])
	_split(Vector3i(corners[cut], middle, corners[last]), Vector3i(0, 0, whole[last]))
	_split(Vector3i(middle, corners[next], corners[last]), Vector3i(0, whole[next], 0))


func _middle(a: int, b: int) -> int:
	var edge := Vector2i(mini(a, b), maxi(a, b))
	if not _middles.has(edge):
		_middles[edge] = _mesh.add(_mesh.vertices[a].towards(_mesh.vertices[b], 0.5))
	return _middles[edge]
