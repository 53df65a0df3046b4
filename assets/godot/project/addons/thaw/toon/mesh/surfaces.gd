extends RefCounted
## Reads the surfaces of a Godot mesh into triangles, and writes them back with what the toon
## shaders read in the custom channels: see vertex.gdshaderinc.

const Triangles := preload("triangles.gd")
const Vertex := preload("cover_vertex.gd")

const FLOAT_CHANNELS := (
	Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM0_SHIFT
	| Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM1_SHIFT
	| Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM2_SHIFT
	| Mesh.ARRAY_CUSTOM_RGBA_FLOAT << Mesh.ARRAY_FORMAT_CUSTOM3_SHIFT
)
## An alpha of 0 marks packed snow in Thaw's own shapes.
const LEAST_ALPHA := 1.5 / 255.0


static func primitive_of(source: Mesh, surface: int) -> Mesh.PrimitiveType:
	var arrays := source as ArrayMesh
	return arrays.surface_get_primitive_type(surface) if arrays else Mesh.PRIMITIVE_TRIANGLES


static func read(source: Mesh) -> Triangles:
	var mesh := Triangles.new()
	mesh.size = maxf(source.get_aabb().size.length(), 1e-9)
	for surface: int in source.get_surface_count():
		if primitive_of(source, surface) == Mesh.PRIMITIVE_TRIANGLES:
			_read_surface(source, surface, mesh)
	return mesh


static func write(mesh: Triangles, source: Mesh) -> ArrayMesh:
	var result := ArrayMesh.new()
	var shaped := source as ArrayMesh
	result.blend_shape_mode = Mesh.BLEND_SHAPE_MODE_NORMALIZED
	for shape: int in shaped.get_blend_shape_count() if shaped else 0:
		result.add_blend_shape(shaped.get_blend_shape_name(shape))
	for surface: int in source.get_surface_count():
		var primitive := primitive_of(source, surface)
		if primitive == Mesh.PRIMITIVE_TRIANGLES:
			_write_surface(mesh, surface, result)
		else:
			var shapes := source.surface_get_blend_shape_arrays(surface)
			result.add_surface_from_arrays(primitive, source.surface_get_arrays(surface), shapes)
		result.surface_set_material(surface, source.surface_get_material(surface))
	return result


## Where a skin turns a vertex, it turns only its normal and its tangent. So the other directions
## of a skinned vertex are kept in the frame of those two.
static func frame_of(normal: Vector3) -> Basis:
	var tangent := normal.cross(Vector3.UP if absf(normal.y) < 0.9 else Vector3.RIGHT).normalized()
	return Basis(tangent, normal.cross(tangent), normal)


static func _read_surface(source: Mesh, surface: int, mesh: Triangles) -> void:
	var arrays := source.surface_get_arrays(surface)
	var positions: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	var normals := PackedVector3Array(_channel(arrays, Mesh.ARRAY_NORMAL))
	var uvs := PackedVector2Array(_channel(arrays, Mesh.ARRAY_TEX_UV))
	var colors := PackedColorArray(_channel(arrays, Mesh.ARRAY_COLOR))
	var bones := PackedInt32Array(_channel(arrays, Mesh.ARRAY_BONES))
	var weights := PackedFloat32Array(_channel(arrays, Mesh.ARRAY_WEIGHTS))
	var bones_a_vertex := roundi(float(bones.size()) / positions.size())
	var shapes: Array[PackedVector3Array] = []
	for shape: Array in source.surface_get_blend_shape_arrays(surface):
		shapes.append(shape[Mesh.ARRAY_VERTEX])
	var shaped := source as ArrayMesh
	var is_relative := shaped and shaped.blend_shape_mode == Mesh.BLEND_SHAPE_MODE_RELATIVE

	var offset := mesh.vertices.size()
	for index: int in positions.size():
		var vertex := Vertex.new()
		vertex.surface = surface
		vertex.position = positions[index]
		vertex.normal = normals[index] if normals else Vector3.ZERO
		vertex.uv = uvs[index] if uvs else Vector2.ZERO
		vertex.color = colors[index] if colors else Color.WHITE
		vertex.color.a = maxf(vertex.color.a, LEAST_ALPHA)
		vertex.capacity = mesh.size
		for slot: int in range(index * bones_a_vertex, (index + 1) * bones_a_vertex):
			vertex.bones[bones[slot]] = vertex.bones.get(bones[slot], 0.0) + weights[slot]
		for shape: PackedVector3Array in shapes:
			vertex.shifts.append(shape[index] if is_relative else shape[index] - vertex.position)
		mesh.add(vertex)

	var indices := PackedInt32Array(_channel(arrays, Mesh.ARRAY_INDEX))
	if indices.is_empty():
		indices = PackedInt32Array(range(positions.size()))
	# Godot's triangles run clockwise.
	indices.reverse()
	var first_corner := mesh.corners.size()
	for index: int in indices:
		mesh.corners.append(offset + index)
	if normals.is_empty():
		for corner: int in range(first_corner, mesh.corners.size()):
			mesh.vertices[mesh.corners[corner]].normal += mesh.across(corner - corner % 3)
		for vertex: Vertex in mesh.vertices.slice(offset):
			vertex.normal = vertex.normal.normalized()


static func _channel(arrays: Array, channel: Mesh.ArrayType) -> Array:
	return type_convert(arrays[channel], TYPE_ARRAY)


static func _write_surface(mesh: Triangles, surface: int, result: ArrayMesh) -> void:
	var tool := SurfaceTool.new()
	tool.begin(Mesh.PRIMITIVE_TRIANGLES)
	for channel: int in 4:
		tool.set_custom_format(channel, SurfaceTool.CUSTOM_RGBA_FLOAT)
	var written: Array[Vertex] = []
	var numbers: Dictionary[int, int] = {}
	for corner: int in range(mesh.corners.size() - 1, -1, -1):
		var index := mesh.corners[corner]
		var vertex := mesh.vertices[index]
		if vertex.surface != surface:
			continue
		if not numbers.has(index):
			numbers[index] = written.size()
			written.append(vertex)
			tool.set_uv2(mesh.vertices[vertex.leader].uv)
			_write_vertex(vertex, tool)
		tool.add_index(numbers[index])
	var arrays := tool.commit_to_arrays()

	var shapes: Array[Array] = []
	for shape: int in result.get_blend_shape_count():
		var shaped := []
		shaped.resize(Mesh.ARRAY_MAX)
		var shifted := func(v: Vertex) -> Vector3: return v.position + v.shifts[shape]
		shaped[Mesh.ARRAY_VERTEX] = PackedVector3Array(written.map(shifted))
		shaped[Mesh.ARRAY_NORMAL] = arrays[Mesh.ARRAY_NORMAL]
		shaped[Mesh.ARRAY_TANGENT] = arrays[Mesh.ARRAY_TANGENT]
		shapes.append(shaped)
	result.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays, shapes, {}, FLOAT_CHANNELS)


static func _write_vertex(vertex: Vertex, tool: SurfaceTool) -> void:
	var normal := vertex.normal if vertex.normal != Vector3.ZERO else Vector3.UP
	var frame := frame_of(normal)
	tool.set_normal(normal)
	tool.set_tangent(Plane(frame.x, 1.0))
	tool.set_uv(vertex.uv)
	tool.set_color(vertex.color)
	if vertex.bones.is_empty():
		frame = Basis.IDENTITY
	else:
		var bones := vertex.bones.keys()
		var weights := bones.map(func(bone: int) -> float: return vertex.bones[bone])
		# The tool keeps the four heaviest, or fills up to four.
		tool.set_bones(PackedInt32Array(bones))
		tool.set_weights(PackedFloat32Array(weights))
	tool.set_custom(0, _packed(vertex.cover_normal * frame, vertex.lip_ring))
	tool.set_custom(1, _packed(vertex.hull * frame, vertex.sharpness))
	tool.set_custom(2, _packed(vertex.outward * frame, vertex.capacity))
	tool.set_custom(3, _packed(vertex.position, 0.0))
	tool.add_vertex(vertex.position)


static func _packed(vector: Vector3, number: float) -> Color:
	return Color(vector.x, vector.y, vector.z, number)
