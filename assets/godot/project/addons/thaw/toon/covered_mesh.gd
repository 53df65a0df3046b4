extends RefCounted
## One node that a [ThawToon] draws. The prepared mesh and the toon materials go straight to the
## [RenderingServer], so the node, and the scene that is saved, keep their own.

const Materials := preload("materials.gd")
const Prepared := preload("prepared.gd")
const Settling := preload("settling.gd")
const Surfaces := preload("mesh/surfaces.gd")

## Room round the mesh for the highest lump of cover, the outline's mitres and the sway.
const MARGIN_IN_DEPTHS := 1.5
const MARGIN_IN_WIDTHS := 2.0
## A small part of a model is refined no finer than these metres, or this share of the model.
const SHORTEST_EDGE := 0.1
const SHORTEST_EDGE_OF_WHOLE := 0.02

var node: GeometryInstance3D

var _toon: ThawToon
var _source: Mesh
var _skin: Skin
var _bounds: AABB
var _prepared: Prepared
var _copies: MultiMesh
var _materials: Array[ShaderMaterial] = []
var _settling: Settling
var _was_reshaped := false


func _init(covered: GeometryInstance3D, toon: ThawToon) -> void:
	node = covered
	_toon = toon
	_source = _mesh_of(node)
	_skin = _skin_of(node)
	_source.changed.connect(_note_reshaping)
	var pose := _pose()
	_bounds = Prepared.posed_bounds(_source, pose) if pose else node.get_aabb()


static func can_cover(candidate: Node) -> bool:
	var mesh := _mesh_of(candidate)
	if not mesh or mesh.get_surface_count() == 0:
		return false
	for surface: int in mesh.get_surface_count():
		if _own_material(candidate as GeometryInstance3D, surface) is ShaderMaterial:
			return false
	return true


static func _mesh_of(holder: Node) -> Mesh:
	var single := holder as MeshInstance3D
	var many := holder as MultiMeshInstance3D
	if many and many.multimesh:
		return many.multimesh.mesh
	return single.mesh if single else null


static func _skin_of(holder: Node) -> Skin:
	var single := holder as MeshInstance3D
	var bound := single.get_skin_reference() if single else null
	return bound.get_skin() if bound else null


static func _own_material(holder: GeometryInstance3D, surface: int) -> Material:
	var single := holder as MeshInstance3D
	if single:
		return single.get_active_material(surface)
	if holder.material_override:
		return holder.material_override
	return _mesh_of(holder).surface_get_material(surface)


## Whether the node has gone, or has a mesh or a skin other than the one that was prepared.
func was_edited() -> bool:
	if not is_instance_valid(node) or not node.is_inside_tree():
		return true
	return _was_reshaped or _mesh_of(node) != _source or _skin_of(node) != _skin


func world_bounds() -> AABB:
	return node.global_transform * _bounds


## Follows the values of its [ThawToon]. [param whole] is the box of all the meshes of that.
func put_on(whole: AABB) -> void:
	var values := _toon.values
	var pose := _pose()
	var skin_scale := pose[0].basis.x.length() if pose else 1.0
	var metres_a_unit := node.global_basis.x.length() * skin_scale
	var shortest_edge := minf(SHORTEST_EDGE, SHORTEST_EDGE_OF_WHOLE * whole.size.length())
	var prepared := Prepared.of(_source, _lips(pose), shortest_edge / metres_a_unit)
	if prepared != _prepared:
		_prepared = prepared
		_show_prepared()
	_materials.clear()
	for surface: int in _source.get_surface_count():
		if Surfaces.primitive_of(_source, surface) == Mesh.PRIMITIVE_TRIANGLES:
			_dress(surface)
		else:
			_set_material(surface, _own_material(node, surface))

	var instance := node.get_instance()
	var margin := MARGIN_IN_DEPTHS * values.snow_thickness
	margin += MARGIN_IN_WIDTHS * (values.outline_width + _toon.sway)
	RenderingServer.instance_set_extra_visibility_margin(instance, node.extra_cull_margin + margin)
	RenderingServer.instance_geometry_set_material_override(instance, RID())

	var sides := _source.get_aabb().size
	if not _copies and (pose or whole != world_bounds()):
		# The cover is as deep on each part of a model as the size of the whole allows.
		sides = Vector3.ONE * whole.size.length() / node.global_basis.get_scale().length()
	set_uniform(&"object_sides", sides)
	set_uniform(&"object_skin_scale", skin_scale)
	set_uniform(&"object_is_skinned", _prepared.is_skinned())
	set_uniform(&"object_is_rooted", _toon.rooted)
	set_uniform(&"object_tint", _toon.tint)
	set_uniform(&"object_seed", _toon.pattern)
	set_uniform(&"object_sway", _toon.sway)
	set_uniform(&"cover_amount", _toon.amount)
	set_uniform(&"cover_from", _toon.cover_direction())
	if _settling:
		var fills_whole := values.snow_by_height > 0.0 and whole != world_bounds()
		var bounds := node.global_transform.affine_inverse() * whole if fills_whole else _bounds
		_settling.follow(_toon, bounds, pose)
		_show_weights()


## Gives the node its own look back.
func take_off() -> void:
	if _settling:
		_settling.end()
	if not is_instance_valid(node) or not _mesh_of(node):
		return
	var instance := node.get_instance()
	var override := node.material_override.get_rid() if node.material_override else RID()
	_set_base(node.get_base())
	RenderingServer.instance_set_extra_visibility_margin(instance, node.extra_cull_margin)
	RenderingServer.instance_geometry_set_material_override(instance, override)
	var single := node as MeshInstance3D
	for surface: int in single.get_surface_override_material_count() if single else 0:
		_set_material(surface, single.get_surface_override_material(surface))


## [param grown] is how far the amount could move in [param seconds].
func advance(seconds: float, grown: float) -> void:
	if _settling and _settling.advance(_toon, seconds, grown):
		_show_weights()


func forget_settling() -> void:
	if _settling:
		_settling.has_settled = false


func set_uniform(uniform: StringName, value: Variant) -> void:
	for material: ShaderMaterial in _materials:
		material.set_shader_parameter(uniform, value)


func _note_reshaping() -> void:
	_was_reshaped = true


func _lips(pose: Array[Transform3D]) -> ThawCoverMesh.Lips:
	var values := _toon.values
	var up := node.global_basis * (pose[0].basis.y if pose else Vector3.UP)
	up = up.normalized()
	if node.get_parent() is RigidBody3D or up.dot(_toon.cover_direction()) <= 0.49 or up.y <= 0.9:
		return ThawCoverMesh.Lips.ALL_ROUND
	# A cap suits deep cover that falls from above and would end near it anyway.
	var falls := values.shelter and values.snow_reach + values.snow_by_height == 0.0
	var is_plain := values.layer1_amount + values.layer2_amount + values.snow_glow == 0.0
	var ends_near := values.snow_coverage > 0.55 and values.snow_coverage < 0.8
	var is_deep := values.snow_thickness >= 0.05
	if falls and is_plain and ends_near and is_deep and values.bands < 4 and not pose:
		return ThawCoverMesh.Lips.CAPPED
	return ThawCoverMesh.Lips.ON_TOP


## What each bone of the skin does to a vertex now. It is empty for a rigid mesh.
func _pose() -> Array[Transform3D]:
	var pose: Array[Transform3D] = []
	if not _skin:
		return pose
	var skeleton: Skeleton3D = node.get_node((node as MeshInstance3D).skeleton)
	for bind: int in _skin.get_bind_count():
		var named := _skin.get_bind_name(bind)
		var bone := skeleton.find_bone(named) if named else _skin.get_bind_bone(bind)
		pose.append(skeleton.get_bone_global_pose(bone) * _skin.get_bind_pose(bind))
	return pose


func _show_prepared() -> void:
	var many := node as MultiMeshInstance3D
	if many:
		# The copies share one material, so they keep no weights of their own.
		_copies = many.multimesh.duplicate()
		_copies.mesh = _prepared.mesh.duplicate() as ArrayMesh
		_set_base(_copies.get_rid())
		return
	_set_base(_prepared.mesh.get_rid())
	if _settling:
		_settling.end()
	if ThawGpu.is_available():
		_settling = Settling.new(node, _prepared)


func _set_base(base: RID) -> void:
	RenderingServer.instance_set_base(node.get_instance(), base)
	var single := node as MeshInstance3D
	for shape: int in single.get_blend_shape_count() if single else 0:
		single.set_blend_shape_value(shape, single.get_blend_shape_value(shape))


func _dress(surface: int) -> void:
	var own := _own_material(node, surface) as BaseMaterial3D
	var material := Materials.make(own, _toon.values.outline)
	_set_material(surface, material)
	while material:
		_toon.values.apply_to(material)
		material.set_shader_parameter(&"cover_first_weight", _prepared.first_vertex(surface))
		_materials.append(material)
		material = material.next_pass as ShaderMaterial


func _set_material(surface: int, material: Material) -> void:
	if node is MultiMeshInstance3D:
		_copies.mesh.surface_set_material(surface, material)
	else:
		var rid := material.get_rid() if material else RID()
		RenderingServer.instance_set_surface_override_material(node.get_instance(), surface, rid)


func _show_weights() -> void:
	if _settling.has_settled:
		set_uniform(&"cover_has_settled", true)
		set_uniform(&"cover_weights", _settling.weights)
		set_uniform(&"cover_from", _settling.settled_from)
		set_uniform(&"cover_up", _settling.settled_up)
