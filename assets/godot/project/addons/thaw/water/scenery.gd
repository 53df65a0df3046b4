@tool
extends RefCounted
## Sorts what a scene draws into what stays still, which is the water's bed and obstacles, and what
## moves.

## The render layer that moving things are put on for the frame of a survey.
const UNSURVEYED_LAYER := 1 << 19

var still: Array[Piece] = []

var _moving: Array[GeometryInstance3D] = []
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


func gather(water: Node3D) -> void:
	still.clear()
	_moving.clear()
	_visit(water.get_viewport(), false)


## Hides what moves from a survey in the coming frame. A camera that sees [param layers] still does.
func set_aside(layers: int) -> void:
	put_back()
	for index: int in _moving.size():
		if is_instance_valid(_moving[index]):
			var node := _moving[index]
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
	var children := parent.get_children(true)
	moves = moves or _is_mover(parent) or children.any(_stirs_its_parent)
	if not moves:
		add_pieces(parent, still)
	elif parent is GeometryInstance3D:
		_moving.append(parent)
	for child: Node in children:
		if not child is Viewport:
			_visit(child, moves)


static func _is_mover(node: Node) -> bool:
	if node is PhysicsBody3D:
		return node is AnimatableBody3D or not node is StaticBody3D
	return node is ThawWater or node is Skeleton3D or node is GPUParticles3D or node is CPUParticles3D


static func _stirs_its_parent(node: Node) -> bool:
	return node is ThawStirrer and (node as ThawStirrer).body() != node


## A mesh at its place in the world.
class Piece:
	var mesh: Mesh
	var transform: Transform3D

	func _init(drawn: Mesh, place: Transform3D) -> void:
		mesh = drawn
		transform = place

	func bounds() -> AABB:
		return transform * mesh.get_aabb()
