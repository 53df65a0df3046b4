extends RefCounted
## Cuts the edge of a snow cap where a smooth surface grows steeper than about 60 degrees, so that
## a rock's top is a region of its own and gets a lip.

const Triangles := preload("triangles.gd")
const Vertex := preload("cover_vertex.gd")

## The Y of the cover's normal on the line round a cap. Next to that line the normals are bent
## apart, so that the cover is deep right up to its lip.
const CAP_EDGE := 0.52
const LEAST_ABOVE := 0.78
const MOST_BELOW := 0.0
## Outweighs the unit vectors that the lip's edges add to its direction.
const LIP_STEADINESS := 100.0
## Normals are averaged over this share of the mesh's size, so that bumps do not fray the line.
const SMOOTHING_REACH := 0.2
const SMOOTHING_ROUNDS := 4


static func cut(mesh: Triangles) -> void:
	_smooth_normals(mesh)
	var own_vertices := mesh.vertices.duplicate()
	var crossings: Dictionary[Vector2i, int] = {}
	var near_line: Dictionary[int, bool] = {}
	var corners := PackedInt32Array()
	for first: int in range(0, mesh.corners.size(), 3):
		var three := mesh.corners.slice(first, first + 3)
		var above := Array(three).map(func(i: int) -> bool: return _height(mesh.vertices[i]) > 0)
		if above.count(true) % 3 == 0:
			corners.append_array(three)
			continue
		var lone_above := above.count(true) == 1
		var lone := above.find(lone_above)
		var next := three[(lone + 1) % 3]
		var last := three[(lone + 2) % 3]
		var to_next := _crossing(mesh, crossings, three[lone], next)
		var to_last := _crossing(mesh, crossings, three[lone], last)
		var own := 0 if lone_above else 1
		corners.append_array([three[lone], to_next + own, to_last + own])
		corners.append_array([to_next + 1 - own, next, last])
		corners.append_array([to_next + 1 - own, last, to_last + 1 - own])
		for index: int in three:
			near_line[mesh.vertices[index].leader] = true
	mesh.corners = corners
	for vertex: Vertex in own_vertices:
		if _height(vertex) <= 0 or near_line.has(vertex.leader):
			_bend(vertex, _height(vertex) > 0)


static func _height(vertex: Vertex) -> float:
	return vertex.cover_normal.y - CAP_EDGE


## Turns the cover's normal away from the line. Below the line, cover has no depth.
static func _bend(vertex: Vertex, above: bool) -> void:
	var y := LEAST_ABOVE if above else MOST_BELOW
	var level := Vector3(vertex.cover_normal.x, 0.0, vertex.cover_normal.z).normalized()
	if (vertex.cover_normal.y > y) != above and level != Vector3.ZERO:
		vertex.cover_normal = level * sqrt(1.0 - y * y) + Vector3.UP * y
	if not above:
		vertex.capacity = 0.0


## The upper of the two vertices where the line crosses an edge. The lower one follows it.
static func _crossing(mesh: Triangles, made: Dictionary[Vector2i, int], a: int, b: int) -> int:
	var edge := Vector2i(a, b) if _height(mesh.vertices[a]) > 0 else Vector2i(b, a)
	if not made.has(edge):
		var high := mesh.vertices[edge.x]
		var low := mesh.vertices[edge.y]
		# Keeping off the ends leaves no slivers.
		var share := clampf(_height(high) / (_height(high) - _height(low)), 0.1, 0.9)
		var upper := high.towards(low, share)
		var lower := upper.copy()
		_bend(upper, true)
		_bend(lower, false)
		# The lip faces downhill, however the line wriggles.
		upper.outward = LIP_STEADINESS * Vector3(lower.cover_normal.x, -0.35, lower.cover_normal.z)
		made[edge] = mesh.add(upper)
		mesh.add(lower)
	return made[edge]


static func _smooth_normals(mesh: Triangles) -> void:
	var links: Array[Vector2i] = []
	var pulls := PackedFloat32Array()
	for corner: int in mesh.corners.size():
		var a := mesh.vertices[mesh.corners[corner]]
		var b := mesh.vertices[mesh.after(corner)]
		var nearness := 1.0 - a.position.distance_to(b.position) / (SMOOTHING_REACH * mesh.size)
		var pull := nearness * smoothstep(0.8, 0.95, a.cover_normal.dot(b.cover_normal))
		if pull > 0.0:
			links.append(Vector2i(a.leader, b.leader))
			pulls.append(pull)
	var normals := PackedVector3Array()
	for vertex: Vertex in mesh.vertices:
		normals.append(vertex.cover_normal)
	for _round: int in SMOOTHING_ROUNDS:
		var sums := normals.duplicate()
		for link: int in links.size():
			sums[links[link].x] += pulls[link] * normals[links[link].y]
			sums[links[link].y] += pulls[link] * normals[links[link].x]
		for index: int in sums.size():
			normals[index] = sums[index].normalized()
	for vertex: Vertex in mesh.vertices:
		vertex.cover_normal = normals[vertex.leader]
