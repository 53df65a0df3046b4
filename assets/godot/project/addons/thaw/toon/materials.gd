extends RefCounted
## Makes the toon material for a surface, with the colours and textures of the surface's own.

const SURFACE := preload("surface.gdshader")
const OUTLINE := preload("outline.gdshader")
const NOISE := preload("res://addons/thaw/textures/noise.png")
const NEAREST_FILTERS: Array[BaseMaterial3D.TextureFilter] = [
	BaseMaterial3D.TEXTURE_FILTER_NEAREST,
	BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS,
	BaseMaterial3D.TEXTURE_FILTER_NEAREST_WITH_MIPMAPS_ANISOTROPIC,
]

static var _variants: Dictionary[String, Shader] = {}


## The outline is its next pass. A see-through surface has none.
static func make(own: BaseMaterial3D, outlined: bool) -> ShaderMaterial:
	if not own:
		own = StandardMaterial3D.new()
	var defines := _defines_for(own)
	var material := _with_own(_variant(SURFACE, defines), own)
	if outlined and not defines.has("BLENDED"):
		material.next_pass = _with_own(_variant(OUTLINE, defines), own)
	return material


static func _defines_for(own: BaseMaterial3D) -> PackedStringArray:
	var defines := PackedStringArray()
	if own.cull_mode != BaseMaterial3D.CULL_BACK:
		defines.append("TWO_SIDED")
	if own.transparency == BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR:
		defines.append("CUT_OUT")
	elif own.transparency != BaseMaterial3D.TRANSPARENCY_DISABLED:
		defines.append("BLENDED")
	if own.texture_filter in NEAREST_FILTERS:
		defines.append("NEAREST")
	if not own.texture_repeat:
		defines.append("CLAMPED")
	return defines


static func _variant(shader: Shader, defines: PackedStringArray) -> Shader:
	if defines.is_empty():
		return shader
	var preamble := "#define " + "\n#define ".join(defines) + "\n"
	var key := preamble + shader.resource_path
	if not _variants.has(key):
		_variants[key] = Shader.new()
		_variants[key].code = preamble + shader.code
	return _variants[key]


static func _with_own(shader: Shader, own: BaseMaterial3D) -> ShaderMaterial:
	var linear := own.emission.srgb_to_linear()
	var energy := own.emission_energy_multiplier if own.emission_enabled else 0.0
	var emission := Vector3(linear.r, linear.g, linear.b) * energy
	var adds := own.emission_operator == BaseMaterial3D.EMISSION_OP_ADD
	var uv := Vector4(own.uv1_scale.x, own.uv1_scale.y, own.uv1_offset.x, own.uv1_offset.y)
	var uniforms: Dictionary[StringName, Variant] = {
		&"noise_texture": NOISE,
		&"own_color": own.albedo_color,
		&"own_texture": own.albedo_texture,
		&"own_uv_scale_and_offset": uv,
		&"own_vertex_colors": own.vertex_color_use_as_albedo,
		&"own_vertex_colors_are_srgb": own.vertex_color_is_srgb,
		&"own_alpha_cutoff": own.alpha_scissor_threshold,
		&"own_emission": emission if adds else Vector3.ZERO,
		&"own_emission_factor": Vector3.ONE * energy if adds else emission,
		&"own_emission_texture": own.emission_texture,
	}
	var material := ShaderMaterial.new()
	material.shader = shader
	for uniform: StringName in uniforms:
		material.set_shader_parameter(uniform, uniforms[uniform])
	ThawLight.shine_on(material)
	return material
