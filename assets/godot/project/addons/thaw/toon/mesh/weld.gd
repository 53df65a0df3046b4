extends RefCounted
## Joins the vertices that share a position. They get one hull, so that the outline stays closed at
## corners, and one cover normal for each smooth region that meets there.

const Triangles := preload("triangles.gd")
const Vertex := preload("cover_vertex.gd")

## Vertices are twins if they lie within this share of the mesh's size.
const TWIN_DISTANCE := 1.0 / 65536.0
## Faces whose normals differ by more than this meet at a crease.
const CREASE_COSINE := 0.66
## In widths of the outline. A sharper corner is blunted.
const LONGEST_MITRE := 1.8
const MITRE_ROUNDS := 6
## A piece whose volume is less than this share of its area times the mesh's size is a sheet.
const FLATNESS := 1e-5


static func weld(mesh: Triangles) -> void:
	var areas := PackedFloat32Array()
	areas.resize(mesh.vertices.size())
	for first: int in range(0, mesh.corners.size(), 3):
		var area := mesh.across(first).length() / (mesh.size * mesh.size)
		for corner: int in 3:
			areas[mesh.corners[first + corner]] += area

	var places: Dictionary[Vector3i, Array] = {}
	var first_twins := PackedInt32Array()
	for index: int in mesh.vertices.size():
		var cell := Vector3i((mesh.vertices[index].position / (mesh.size * TWIN_DISTANCE)).round())
		var twins: Array = places.get_or_add(cell, [])
		twins.append(index)
		var first_twin: int = twins[0]
		first_twins.append(first_twin)
	for twins: Array in places.values():
		_join(mesh, PackedInt32Array(twins), areas)
	_drop_hulls_with_no_silhouette(mesh, mesh.pieces(first_twins))
	mesh.find_leaders()


static func _join(mesh: Triangles, twins: PackedInt32Array, areas: PackedFloat32Array) -> void:
	var position := mesh.vertices[twins[0]].position
	var hull := _mitre(mesh, twins)
	while not twins.is_empty():
		var region := PackedInt32Array([twins[0]])
		twins.remove_at(0)
		var sum := Vector3.ZERO
		for index: int in region:  # The region grows as this goes.
			var normal := mesh.vertices[index].normal
			sum += normal * (areas[index] + 1e-9)
			for other: int in range(twins.size() - 1, -1, -1):
				if _is_smooth(normal, mesh.vertices[twins[other]].normal, mesh.upright):
					region.append(twins[other])
					twins.remove_at(other)
		for index: int in region:
			var vertex := mesh.vertices[index]
			vertex.position = position
			vertex.cover_normal = sum.normalized()
			vertex.hull = hull
			vertex.sharpness = smoothstep(1.08, 1.3, hull.length())


## On an upright mesh, all that faces up counts as smooth.
static func _is_smooth(a: Vector3, b: Vector3, upright: bool) -> bool:
	return a.dot(b) > CREASE_COSINE or (upright and minf(a.y, b.y) > 0.5)


## The offset that comes nearest to moving all faces at one place out by 1 (Kaczmarz's method).
static func _mitre(mesh: Triangles, twins: PackedInt32Array) -> Vector3:
	var offset := Vector3.ZERO
	for index: int in twins:
		offset += mesh.vertices[index].normal
	offset = offset.normalized()
	for _round: int in MITRE_ROUNDS if twins.size() > 1 else 0:
		for index: int in twins:
			var normal := mesh.vertices[index].normal
			offset += normal * maxf(1.0 - offset.dot(normal), 0.0)
	return offset.normalized() * clampf(offset.length(), 1.0, LONGEST_MITRE)


## The hull of a sheet, or of a room that is seen from inside, would hide it.
static func _drop_hulls_with_no_silhouette(mesh: Triangles, pieces: PackedInt32Array) -> void:
	var moments: Dictionary[int, Vector4] = {}  # Position times area, and area.
	for first: int in range(0, mesh.corners.size(), 3):
		var piece := pieces[mesh.corners[first]]
		var at := mesh.vertices[mesh.corners[first]].position
		var moment := Vector4(at.x, at.y, at.z, 1.0) * mesh.across(first).length()
		moments[piece] = moments.get(piece, Vector4.ZERO) + moment

	# Each triangle spans a volume with the centroid, which is negative if the triangle faces it.
	var volumes: Dictionary[int, Vector2] = {}  # With its sign, and without.
	for first: int in range(0, mesh.corners.size(), 3):
		var piece := pieces[mesh.corners[first]]
		var moment := moments[piece]
		var centroid := Vector3(moment.x, moment.y, moment.z) / maxf(moment.w, 1e-30)
		var own := mesh.across(first).dot(mesh.vertices[mesh.corners[first]].position - centroid)
		volumes[piece] = volumes.get(piece, Vector2.ZERO) + Vector2(own, absf(own))

	for index: int in mesh.corners:
		var volume := volumes[pieces[index]]
		var is_flat := volume.y <= FLATNESS * moments[pieces[index]].w * mesh.size
		if is_flat or volume.x < -0.5 * volume.y:
			mesh.vertices[index].hull = Vector3.ZERO
