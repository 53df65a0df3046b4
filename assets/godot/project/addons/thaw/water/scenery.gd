@tool
extends RefCounted
## Sorts what a scene draws into what stays still, which is the water's bed and obstacles, and what
## moves.

const Survey := preload("res://addons/thaw/constants/godot/water/constants.gd")
## The render layer that moving things are put on for the frame of a survey.
const UNSURVEYED_LAYER := 1 << 19

var still: Array[Piece] = []

var _viewport: Viewport
var _volume: AABB  # Of the water, down to the deepest bed.
var _still_nodes: Dictionary[Node, bool] = {}
var _moving: Dictionary[GeometryInstance3D, bool] = {}
var _added: Array[Node] = []
var _changed := false
var _set_aside: Array[GeometryInstance3D] = []


## Adds the meshes that a node draws, where they are now. A mesh that a skeleton bends is left out.
static func add_pieces(node: Node, pieces: Array[Piece]) -> void:
	var drawn := node as Node3D
	if drawn == null or not drawn.is_visible_in_tree():
		return
	var placed: Array = []  # Transforms and meshes in turn.
	if node is MeshInstance3D:
		var instance := node as MeshInstance3D
		if instance.get_skin_reference() == null:
			placed = [Transform3D.IDENTITY, instance.mesh]
	elif node is MultiMeshInstance3D:
		var many := (node as MultiMeshInstance3D).multimesh
		for i: int in many.instance_count if many else 0:
			placed.append_array([many.get_instance_transform(i), many.mesh])
	elif node.has_method(&"get_meshes"):  # CSG shapes and grid maps.
		placed = node.call(&"get_meshes")
	for i: int in range(0, placed.size(), 2):
		var local: Transform3D = placed[i]
		var mesh: Mesh = placed[i + 1]
		if mesh:
			pieces.append(Piece.new(mesh, drawn.global_transform * local))


## [param sheet] is the box round the calm surface.
func gather(viewport: Viewport, sheet: AABB) -> void:
	_viewport = viewport
	_volume = sheet.expand(sheet.position + Vector3.DOWN * Survey.SURVEY_METRES)
	still.clear()
	_still_nodes.clear()
	_moving.clear()
	_added.clear()
	_visit(viewport, false)
	_changed = false


func note_added(node: Node) -> void:
	if node is Node3D and is_instance_valid(_viewport):
		_added.append(node)


func note_removed(node: Node) -> void:
	_changed = _still_nodes.erase(node) or _changed
	if node is GeometryInstance3D:
		_moving.erase(node)


## Whether something still has come into the water, or left it, since it was gathered.
func has_changed() -> bool:
	for index: int in _added.size():
		if not is_instance_valid(_added[index]) or _added[index].get_viewport() != _viewport:
			continue
		var node := _added[index]
		_sort(node, _is_carried(node))
		if node is ThawStirrer:
			_changed = _changed or _still_nodes.keys().any(_is_carried)
	_added.clear()
	return _changed


## Hides what moves from a survey in the coming frame. A camera that sees [param layers] still does.
func set_aside(layers: int) -> void:
	put_back()
	for node: GeometryInstance3D in _moving:
		var layer := UNSURVEYED_LAYER if node.layers & layers else 0
		RenderingServer.instance_set_layer_mask(node.get_instance(), layer)
		_set_aside.append(node)


func put_back() -> void:
	for index: int in _set_aside.size():
		if is_instance_valid(_set_aside[index]):
			var node := _set_aside[index]
			RenderingServer.instance_set_layer_mask(node.get_instance(), node.layers)
	_set_aside.clear()


func _visit(parent: Node, moves: bool) -> void:
	moves = moves or _is_mover(parent)
	_sort(parent, moves)
	for child: Node in parent.get_children(true):
		if not child is Viewport:
			_visit(child, moves)


func _sort(node: Node, moves: bool) -> void:
	if moves:
		if node is GeometryInstance3D:
			_moving[node as GeometryInstance3D] = true
		return
	var pieces: Array[Piece] = []
	add_pieces(node, pieces)
	for piece: Piece in pieces:
		if piece.bounds().intersects(_volume):
			still.append(piece)
			_still_nodes[node] = true
			_changed = true


static func _is_carried(node: Node) -> bool:
	return node != null and (_is_mover(node) or _is_carried(node.get_parent()))


static func _is_mover(node: Node) -> bool:
	if node.is_in_group(ThawStirrer.BODIES) and not ThawStirrer.holds_water(node):
		return true
	if node is PhysicsBody3D:
		return node is AnimatableBody3D or not node is StaticBody3D
	var is_particles := node is GPUParticles3D or node is CPUParticles3D
	return is_particles or node is Skeleton3D or node is ThawWater


## A mesh at its place in the world.
class Piece:
	var mesh: Mesh
	var transform: Transform3D

	func _init(drawn: Mesh, place: Transform3D) -> void:
		mesh = drawn
		transform = place

	func bounds() -> AABB:
		return transform * mesh.get_aabb()
