@tool
class_name ThawStd140
extends RefCounted
## Lays values out as the members of a uniform block or a push constant.

const _WORD := 4
const _VEC4 := 16


## Takes floats, ints, bools and their vectors. An sRGB [Color] becomes a linear vec3, and a
## [Projection] or a [Transform3D] a mat4.
static func pack(values: Array) -> PackedByteArray:
	var bytes := PackedByteArray()
	for value: Variant in values:
		var member := _bytes_of(value)
		_align(bytes, mini(nearest_po2(member.size()), _VEC4))
		bytes.append_array(member)
	_align(bytes, _VEC4)
	return bytes


static func _align(bytes: PackedByteArray, multiple: int) -> void:
	bytes.resize(bytes.size() + posmod(-bytes.size(), multiple))


static func _bytes_of(value: Variant) -> PackedByteArray:
	var words: Array = []
	match typeof(value):
		TYPE_FLOAT, TYPE_INT, TYPE_BOOL:
			words = [value]
		TYPE_VECTOR2, TYPE_VECTOR2I:
			words = [value[0], value[1]]
		TYPE_VECTOR3, TYPE_VECTOR3I:
			words = [value[0], value[1], value[2]]
		TYPE_VECTOR4, TYPE_VECTOR4I:
			words = [value[0], value[1], value[2], value[3]]
		TYPE_COLOR:
			var color: Color = value
			color = color.srgb_to_linear()
			words = [color.r, color.g, color.b]
		TYPE_PROJECTION, TYPE_TRANSFORM3D:
			var matrix: Projection = type_convert(value, TYPE_PROJECTION)
			return pack([matrix.x, matrix.y, matrix.z, matrix.w])
		_:
			push_error("A shader cannot take a %s." % type_string(typeof(value)))
			words = [0]
	if words[0] is float:
		return PackedFloat32Array(words).to_byte_array()
	return PackedInt32Array(words).to_byte_array()
