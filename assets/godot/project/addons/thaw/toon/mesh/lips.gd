extends RefCounted
## Borders each region with a lip: strips of no area, which open into the cover's rounded edge when
## the region rises.

const Triangles := preload("triangles.gd")
const Vertex := preload("cover_vertex.gd")

const RINGS := 3
## On an upright mesh, the border of a region has no lip where its normal's Y is less than this.
const LEAST_RISE := 0.3


static func add(mesh: Triangles) -> void:
	mesh.find_leaders()
	var leaders := PackedInt32Array(mesh.vertices.map(func(v: Vertex) -> int: return v.leader))
	_limit_depth(mesh, mesh.pieces(leaders))

	var edges: Dictionary[Vector2i, bool] = {}
	for corner: int in mesh.corners.size():
		edges[Vector2i(leaders[mesh.corners[corner]], leaders[mesh.after(corner)])] = true
	var first_rings: Dictionary[int, int] = {}
	for corner: int in mesh.corners.size():
		if not edges.has(Vector2i(leaders[mesh.after(corner)], leaders[mesh.corners[corner]])):
			_hang(mesh, corner, first_rings)

	# All the copies of a vertex must agree, so that they rise together.
	for vertex: Vertex in mesh.vertices:
		var leader := mesh.vertices[vertex.leader]
		vertex.capacity = leader.capacity
		if vertex.lip_ring > 0:
			vertex.outward = leader.outward.normalized()


## A narrow region, such as a ledge or a button, carries cover no deeper than it is wide.
static func _limit_depth(mesh: Triangles, regions: PackedInt32Array) -> void:
	var areas: Dictionary[int, float] = {}
	for first: int in range(0, mesh.corners.size(), 3):
		var across := mesh.across(first)
		var area := 0.5 * maxf(across.y, 0.0) if mesh.upright else 0.25 * across.length()
		var region := regions[mesh.corners[first]]
		areas[region] = areas.get(region, 0.0) + area
	var extents: Dictionary[int, AABB] = {}
	for index: int in regions.size():
		var at := mesh.vertices[index].position
		var extent: AABB = extents.get(regions[index], AABB(at, Vector3.ZERO))
		extents[regions[index]] = extent.expand(at)
	for index: int in regions.size():
		var length := maxf(extents[regions[index]].size.length(), 1e-20)
		var width: float = areas.get(regions[index], 0.0) / length
		mesh.vertices[index].capacity = minf(mesh.vertices[index].capacity, width)


## Hangs a lip from the edge that starts at [param corner].
static func _hang(mesh: Triangles, corner: int, first_rings: Dictionary[int, int]) -> void:
	var a := mesh.corners[corner]
	var b := mesh.after(corner)
	var from := mesh.vertices[mesh.vertices[a].leader]
	var to := mesh.vertices[mesh.vertices[b].leader]
	var away := (to.position - from.position).cross(mesh.across(corner - corner % 3).normalized())
	for end: Vertex in [from, to]:
		end.outward += away.normalized()
		if mesh.upright and end.cover_normal.y < LEAST_RISE:
			end.capacity = 0.0
	if maxf(from.capacity, to.capacity) <= 0.0 or from == to:
		return
	var rings_a := _rings_of(mesh, a, first_rings)
	var rings_b := _rings_of(mesh, b, first_rings)
	for ring: int in RINGS:
		mesh.corners.append_array([b, a, rings_a + ring, b, rings_a + ring, rings_b + ring])
		a = rings_a + ring
		b = rings_b + ring


## The first of the copies of a vertex that form the rings of its lip.
static func _rings_of(mesh: Triangles, index: int, first_rings: Dictionary[int, int]) -> int:
	if not first_rings.has(index):
		first_rings[index] = mesh.vertices.size()
		for ring: int in RINGS:
			var vertex := mesh.vertices[index].copy()
			vertex.cover_normal = mesh.vertices[index].cover_normal
			vertex.lip_ring = ring + 1
			mesh.add(vertex)
	return first_rings[index]
