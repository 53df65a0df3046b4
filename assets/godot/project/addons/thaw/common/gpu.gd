@tool
class_name ThawGpu
extends RefCounted
## Runs [ThawKernel]s on the main [RenderingDevice], and owns their textures and buffers.
##
## A pass takes one dictionary of all its inputs, by their names in the GLSL: options, textures,
## blocks and loose uniforms. Use it on the render thread, and call [method free_all] when done.

enum Sampling { NEAREST, LINEAR, LINEAR_REPEAT, LINEAR_ZERO }
enum Blend { REPLACE, MAX, ADD, MULTIPLY }

const _VEC4_BYTES := 16
const _QUAD_CORNERS := 4

var device := RenderingServer.get_rendering_device()

var _owned: Array[RID] = []
var _samplers: Dictionary[Sampling, RID] = {}
var _sampler_of: Dictionary[RID, RID] = {}
var _shaders: Dictionary[Array, RID] = {}
var _pipelines: Dictionary[Array, RID] = {}
var _quad_buffer := RID()
var _quad_bytes := 0
var _quad_arrays: Dictionary[int, RID] = {}
var _quad_formats: Dictionary[int, int] = {}


## False under the Compatibility renderer and in a headless run, which have no [RenderingDevice].
static func is_available() -> bool:
	return RenderingServer.get_rendering_device() != null


## A texture of zeros that passes can sample, store to and draw into.
func texture(size: Vector2i, format: RenderingDevice.DataFormat, sampling: Sampling) -> RID:
	var layout := RDTextureFormat.new()
	layout.width = size.x
	layout.height = size.y
	layout.format = format
	layout.usage_bits = (
		RenderingDevice.TEXTURE_USAGE_SAMPLING_BIT
		| RenderingDevice.TEXTURE_USAGE_STORAGE_BIT
		| RenderingDevice.TEXTURE_USAGE_COLOR_ATTACHMENT_BIT
		| RenderingDevice.TEXTURE_USAGE_CAN_UPDATE_BIT
		| RenderingDevice.TEXTURE_USAGE_CAN_COPY_FROM_BIT
		| RenderingDevice.TEXTURE_USAGE_CAN_COPY_TO_BIT
	)
	var made := own(device.texture_create(layout, RDTextureView.new()))
	_sampler_of[made] = _sampler(sampling)
	clear(made)
	return made


## Lets passes sample one of Godot's textures.
func borrow(source: Texture2D, sampling: Sampling) -> RID:
	return sample_as(RenderingServer.texture_get_rd_texture(source.get_rid()), sampling)


## Sets how passes sample any texture of the device, and returns that texture.
func sample_as(sampled: RID, sampling: Sampling) -> RID:
	_sampler_of[sampled] = _sampler(sampling)
	return sampled


func clear(target: RID, value := Color(0, 0, 0, 0)) -> void:
	device.texture_clear(target, value, 0, 1, 0, 1)


func uniform_buffer(bytes: PackedByteArray) -> RID:
	return own(device.uniform_buffer_create(bytes.size(), bytes))


func storage_buffer(bytes: PackedByteArray) -> RID:
	return own(device.storage_buffer_create(bytes.size(), bytes))


## A buffer of vec4s, for a samplerBuffer.
func texel_buffer(bytes: PackedByteArray) -> RID:
	@warning_ignore("integer_division")
	var count := bytes.size() / _VEC4_BYTES
	var format := RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT
	return own(device.texture_buffer_create(count, format, bytes))


func update(buffer: RID, bytes: PackedByteArray) -> void:
	device.buffer_update(buffer, 0, bytes.size(), bytes)


## Has [method free_all] free something that was made on the device.
func own(made: RID) -> RID:
	_owned.append(made)
	return made


func release(made: RID) -> void:
	_owned.erase(made)
	_sampler_of.erase(made)
	device.free_rid(made)


func free_all() -> void:
	# The device itself frees what depends on these: pipelines, framebuffers and vertex arrays.
	for made: RID in _owned:
		device.free_rid(made)
	_owned.clear()
	for cache: Dictionary in [_samplers, _sampler_of, _shaders, _pipelines, _quad_arrays]:
		cache.clear()
	_quad_buffer = RID()
	_quad_bytes = 0


## Runs a compute shader.
func dispatch(kernel: ThawKernel, inputs: Dictionary, groups: Vector3i) -> void:
	var program := shader(kernel, inputs)
	if not _pipelines.has([program]):
		_pipelines[[program]] = device.compute_pipeline_create(program)
	var uniforms := uniform_set(kernel, inputs)
	var constant := kernel.push_constant(inputs)
	var list := device.compute_list_begin()
	device.compute_list_bind_compute_pipeline(list, _pipelines[[program]])
	device.compute_list_bind_uniform_set(list, uniforms, 0)
	device.compute_list_set_push_constant(list, constant, constant.size())
	device.compute_list_dispatch(list, groups.x, groups.y, groups.z)
	device.compute_list_end()


## Runs a fragment shader on every texel of [param target], or on those in [param scissor].
func draw(kernel: ThawKernel, inputs: Dictionary, target: RID, scissor := Rect2i()) -> void:
	var list := _begin_drawing(kernel, inputs, target, Blend.REPLACE, RenderingDevice.INVALID_ID)
	if scissor.has_area():
		device.draw_list_enable_scissor(list, scissor)
	device.draw_list_draw(list, false, 1, 3)
	device.draw_list_end()


## Draws a quad for each [param attributes] entries of [param quads], which the vertex shader takes
## at locations 0 and up.
func draw_quads(
	kernel: ThawKernel,
	inputs: Dictionary,
	target: RID,
	quads: PackedVector4Array,
	attributes: int,
	blend := Blend.REPLACE
) -> void:
	if quads.is_empty():
		return
	var vertices := _upload_quads(quads.to_byte_array(), attributes)
	var list := _begin_drawing(kernel, inputs, target, blend, _quad_formats[attributes])
	device.draw_list_bind_vertex_array(list, vertices)
	@warning_ignore("integer_division")
	device.draw_list_draw(list, false, quads.size() / attributes)
	device.draw_list_end()


## Draws triangles whose vertex shader has no attributes, and finds each corner by its number.
func draw_triangles(
	kernel: ThawKernel, inputs: Dictionary, target: RID, corners: int, blend := Blend.REPLACE
) -> void:
	var primitive := RenderingDevice.RENDER_PRIMITIVE_TRIANGLES
	var list := _begin_drawing(kernel, inputs, target, blend, RenderingDevice.INVALID_ID, primitive)
	device.draw_list_draw(list, false, 1, corners)
	device.draw_list_end()


## The kernel's version for the options among [param inputs].
func shader(kernel: ThawKernel, inputs: Dictionary) -> RID:
	var version := kernel.version(inputs)
	var key: Array = [kernel, version]
	if not _shaders.has(key):
		_shaders[key] = own(device.shader_create_from_spirv(kernel.file.get_spirv(version)))
	return _shaders[key]


## Binds the kernel's textures and blocks. One that is missing from [param inputs] is an error.
func uniform_set(kernel: ThawKernel, inputs: Dictionary) -> RID:
	var uniforms: Array[RDUniform] = []
	for binding: int in kernel.binding_names.size():
		var name := kernel.binding_names[binding]
		if not inputs.has(name):
			push_error("%s needs the input %s." % [kernel.resource_path, name])
			return RID()
		var bound: RID = inputs[name]
		var uniform := RDUniform.new()
		uniform.binding = binding
		uniform.uniform_type = kernel.binding_types[binding]
		if uniform.uniform_type == RenderingDevice.UNIFORM_TYPE_SAMPLER_WITH_TEXTURE:
			uniform.add_id(_sampler_of[bound])
		uniform.add_id(bound)
		uniforms.append(uniform)
	if uniforms.is_empty():
		return RID()
	return UniformSetCacheRD.get_cache(shader(kernel, inputs), 0, uniforms)


func _begin_drawing(
	kernel: ThawKernel,
	inputs: Dictionary,
	target: RID,
	blend: Blend,
	vertex_format: int,
	primitive := RenderingDevice.RENDER_PRIMITIVE_TRIANGLE_STRIPS
) -> int:
	var program := shader(kernel, inputs)
	var framebuffer := FramebufferCacheRD.get_cache_multipass([target], [], 1)
	var target_format := device.framebuffer_get_format(framebuffer)
	var key: Array = [program, target_format, vertex_format, blend, primitive]
	if not _pipelines.has(key):
		_pipelines[key] = device.render_pipeline_create(
			program,
			target_format,
			vertex_format,
			primitive,
			RDPipelineRasterizationState.new(),
			RDPipelineMultisampleState.new(),
			RDPipelineDepthStencilState.new(),
			_blend_state(blend)
		)
	var uniforms := uniform_set(kernel, inputs)
	var constant := kernel.push_constant(inputs)
	var list := device.draw_list_begin(framebuffer)
	device.draw_list_bind_render_pipeline(list, _pipelines[key])
	if uniforms.is_valid():
		device.draw_list_bind_uniform_set(list, uniforms, 0)
	device.draw_list_set_push_constant(list, constant, constant.size())
	return list


func _upload_quads(bytes: PackedByteArray, attributes: int) -> RID:
	# The device counts the quads in a buffer as if each attribute started one, so leave a spare.
	var needed := bytes.size() + attributes * _VEC4_BYTES
	if needed > _quad_bytes:
		if _quad_buffer.is_valid():
			release(_quad_buffer)
		_quad_arrays.clear()
		_quad_bytes = nearest_po2(needed)
		_quad_buffer = own(device.vertex_buffer_create(_quad_bytes))
	update(_quad_buffer, bytes)
	if not _quad_arrays.has(attributes):
		var layout: Array[RDVertexAttribute] = []
		var buffers: Array[RID] = []
		for location: int in attributes:
			var attribute := RDVertexAttribute.new()
			attribute.location = location
			attribute.offset = location * _VEC4_BYTES
			attribute.stride = attributes * _VEC4_BYTES
			attribute.format = RenderingDevice.DATA_FORMAT_R32G32B32A32_SFLOAT
			attribute.frequency = RenderingDevice.VERTEX_FREQUENCY_INSTANCE
			layout.append(attribute)
			buffers.append(_quad_buffer)
		var format := device.vertex_format_create(layout)
		_quad_formats[attributes] = format
		_quad_arrays[attributes] = device.vertex_array_create(_QUAD_CORNERS, format, buffers)
	return _quad_arrays[attributes]


func _sampler(sampling: Sampling) -> RID:
	if not _samplers.has(sampling):
		var state := RDSamplerState.new()
		if sampling != Sampling.NEAREST:
			state.mag_filter = RenderingDevice.SAMPLER_FILTER_LINEAR
		if sampling == Sampling.LINEAR_REPEAT:
			state.repeat_u = RenderingDevice.SAMPLER_REPEAT_MODE_REPEAT
		elif sampling == Sampling.LINEAR_ZERO:
			state.repeat_u = RenderingDevice.SAMPLER_REPEAT_MODE_CLAMP_TO_BORDER
		state.min_filter = state.mag_filter
		state.repeat_v = state.repeat_u
		state.border_color = RenderingDevice.SAMPLER_BORDER_COLOR_FLOAT_TRANSPARENT_BLACK
		_samplers[sampling] = own(device.sampler_create(state))
	return _samplers[sampling]


static func _blend_state(blend: Blend) -> RDPipelineColorBlendState:
	var target := RDPipelineColorBlendStateAttachment.new()
	target.enable_blend = blend != Blend.REPLACE
	target.src_color_blend_factor = RenderingDevice.BLEND_FACTOR_ONE
	target.dst_color_blend_factor = RenderingDevice.BLEND_FACTOR_ONE
	if blend == Blend.MAX:
		target.color_blend_op = RenderingDevice.BLEND_OP_MAXIMUM
	elif blend == Blend.MULTIPLY:
		target.src_color_blend_factor = RenderingDevice.BLEND_FACTOR_ZERO
		target.dst_color_blend_factor = RenderingDevice.BLEND_FACTOR_SRC_COLOR
	target.alpha_blend_op = target.color_blend_op
	target.src_alpha_blend_factor = target.src_color_blend_factor
	target.dst_alpha_blend_factor = target.dst_color_blend_factor
	var state := RDPipelineColorBlendState.new()
	state.attachments = [target]
	return state
