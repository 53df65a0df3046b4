@tool
class_name ThawParams
extends Resource
## The base of each effect's parameters. It hands their values to materials and to kernels.


## Sets a uniform for each parameter: [code]berm[/code] of the snow is [code]snow_berm[/code].
## An image also sets a bool, such as [code]snow_map_given[/code].
func apply_to(material: ShaderMaterial) -> void:
	for property: Dictionary in get_property_list():
		if not property.usage & PROPERTY_USAGE_SCRIPT_VARIABLE:
			continue
		var name: String = property.name
		var uniform := "%s_%s" % [_group(), name]
		material.set_shader_parameter(uniform, get(name))
		if property.type == TYPE_OBJECT:
			material.set_shader_parameter(uniform + "_given", get(name) != null)


## The bytes of the group's uniform block in a kernel, such as [code]snowParams[/code].
func pack() -> PackedByteArray:
	return ThawStd140.pack(_members())


## The first word of the uniforms' names.
func _group() -> String:
	return ""


## The value of each member of the group's GLSL struct, in order.
func _members() -> Array:
	return []
