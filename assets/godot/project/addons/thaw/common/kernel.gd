@tool
class_name ThawKernel
extends Resource
## One of Thaw's shaders for the [RenderingDevice], with the names of its inputs. [ThawGpu] runs it.

## The shader. It has a version for each combination of its options' values.
@export var file: RDShaderFile
## The options, and the value that each has unless it is given.
@export var option_names: PackedStringArray
@export var option_defaults: Array
## The textures and blocks in the order of their bindings, and the
## [enum RenderingDevice.UniformType] of each.
@export var binding_names: PackedStringArray
@export var binding_types: Array
## The members of the push constant, and a zero of the type of each.
@export var constant_names: PackedStringArray
@export var constant_zeros: Array


## The name of the shader's version for the options among [param inputs].
func version(inputs: Dictionary) -> String:
	var name := "v"
	for i: int in option_names.size():
		name += "_%d" % type_convert(inputs.get(option_names[i], option_defaults[i]), TYPE_INT)
	return name


## The push constant for the loose uniforms among [param inputs].
func push_constant(inputs: Dictionary) -> PackedByteArray:
	var values: Array = []
	for i: int in constant_names.size():
		var zero: Variant = constant_zeros[i]
		values.append(type_convert(inputs.get(constant_names[i], zero), typeof(zero)))
	values.append(Vector4.ZERO)  # This is uPadding.
	return ThawStd140.pack(values)
