@tool
extends Node3D
## The ground's mesh. Godot has no tessellation shaders, so a quadtree of square patches takes
## their place: it splits towards the eye where there are marks, or where the terrain has detail.

const Lod := preload("res://addons/thaw/constants/render/terrain/lod.gd")
## The cells along a patch's side.
const CELLS := 16
const _THAW_SPACING := 0.4

## Whether the snow lies in patches, whose shape the mesh has to follow.
var is_thawing := false:
	set(value):
		if value != is_thawing:
			_eye = Vector3.INF
		is_thawing = value

## The ground's rectangle in the world, and its lowest and highest points.
var _ground: Rect2
var _span: Vector2
var _material: ShaderMaterial
var _params: ThawSnowParams
var _terrain_spacing: float
var _finest_side: float
var _top_level := 0
var _mesh := _patch_mesh()
## A node of the quadtree is its column, its row and its level, where 0 is the finest.
var _shown: Dictionary[Vector3i, MeshInstance3D] = {}
## The nodes that hold marks, each with the field's half-lives when it was last pressed.
var _marked: Dictionary[Vector3i, float] = {}
## The eye's X and Z, and its height above the ground, when the patches were last chosen.
var _eye := Vector3.INF
var _edge_per_metre := 0.0


func _init(
	material: ShaderMaterial, params: ThawSnowParams, ground: Rect2, span: Vector2, spacing: float
) -> void:
	top_level = true
	_material = material
	_params = params
	_ground = ground
	_span = span
	_terrain_spacing = spacing
	_finest_side = params.texel_size * CELLS
	while _finest_side * (1 << _top_level) < maxf(ground.size.x, ground.size.y):
		_top_level += 1
	material.set_shader_parameter(&"patch_cells", CELLS)


func note_mark(area: Rect2, half_lives: float) -> void:
	var inside := area.intersection(_ground)
	if not inside.has_area():
		return
	for level: int in range(1, _top_level + 1):
		var side := _finest_side * (1 << level)
		var first := Vector2i((inside.position - _ground.position) / side)
		var last := Vector2i((inside.end - _ground.position) / side)
		for y: int in range(first.y, last.y + 1):
			for x: int in range(first.x, last.x + 1):
				if not _marked.has(Vector3i(x, y, level)):
					_eye = Vector3.INF
				_marked[Vector3i(x, y, level)] = half_lives


func forget_marks_before(half_lives: float) -> void:
	for node: Vector3i in _marked.keys():
		if _marked[node] < half_lives:
			_marked.erase(node)
	_eye = Vector3.INF


## [param eye] has its height above the ground as its Y. An edge in marked ground may be
## [param edge_per_metre] long for each metre from there.
func refine(eye: Vector3, edge_per_metre: float) -> void:
	const STEADY_SHARE := 0.04
	_material.set_shader_parameter(&"patch_eye", eye)
	_material.set_shader_parameter(&"patch_edge_per_metre", edge_per_metre)
	var steady := eye.distance_to(_eye) < STEADY_SHARE * maxf(eye.y, 1.0)
	if steady and edge_per_metre == _edge_per_metre:
		return
	_eye = eye
	_edge_per_metre = edge_per_metre
	var before := _shown
	_shown = {}
	_choose(Vector3i(0, 0, _top_level), before)
	for unused: MeshInstance3D in before.values():
		unused.free()


func _choose(node: Vector3i, before: Dictionary[Vector3i, MeshInstance3D]) -> void:
	var side := _finest_side * (1 << node.z)
	var square := Rect2(_ground.position + Vector2(node.x, node.y) * side, Vector2(side, side))
	if not square.intersects(_ground):
		return
	if _should_split(node, square):
		for i: int in 4:
			_choose(Vector3i(2 * node.x + (i & 1), 2 * node.y + (i >> 1), node.z - 1), before)
	elif before.has(node):
		_shown[node] = before[node]
		before.erase(node)
	else:
		_shown[node] = _new_patch(square)


func _should_split(node: Vector3i, square: Rect2) -> bool:
	var nearest := Vector2(_eye.x, _eye.z).clamp(square.position, square.end)
	var edge := _eye.distance_to(Vector3(nearest.x, 0.0, nearest.y)) * _edge_per_metre
	var cell := square.size.x / CELLS
	if node.z == 0 or cell <= edge:
		return false
	var shows_marks := not _params.flat_fallback and edge < Lod.FLAT_EDGE * _params.displacement
	var spacing := minf(_terrain_spacing, _THAW_SPACING) if is_thawing else _terrain_spacing
	return cell > spacing or (shows_marks and _marked.has(node))


func _new_patch(square: Rect2) -> MeshInstance3D:
	const MARGIN := 1.5  # For the deepest mark, the highest lip and the skirt.
	var patch := MeshInstance3D.new()
	patch.mesh = _mesh
	patch.material_override = _material
	patch.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	patch.position = Vector3(square.position.x, 0.0, square.position.y)
	patch.scale = Vector3(square.size.x, 1.0, square.size.y)
	patch.custom_aabb = AABB(
		Vector3(0.0, _span.x - MARGIN, 0.0), Vector3(1.0, _span.y - _span.x + 2.0 * MARGIN, 1.0)
	)
	add_child(patch)
	return patch


## A unit grid. Round it hangs a skirt, marked by a Y of -1, which hides the cracks between patches.
static func _patch_mesh() -> ArrayMesh:
	const SIDE := CELLS + 3
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	for row: int in SIDE:
		for column: int in SIDE:
			var place := Vector2(column - 1, row - 1) / CELLS
			var inside := place.clampf(0.0, 1.0)
			vertices.append(Vector3(inside.x, 0.0 if place == inside else -1.0, inside.y))
			if row > 0 and column > 0:
				var i := row * SIDE + column
				indices.append_array([i - SIDE - 1, i - SIDE, i, i - SIDE - 1, i, i - 1])
	var arrays: Array = []
	arrays.resize(Mesh.ARRAY_MAX)
	arrays[Mesh.ARRAY_VERTEX] = vertices
	arrays[Mesh.ARRAY_INDEX] = indices
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	return mesh
