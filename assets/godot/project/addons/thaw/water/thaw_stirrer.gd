@tool
class_name ThawStirrer
extends Node3D
## Makes its parent stir any [ThawWater] that it touches: it leaves a wake and foam, and splashes as
## it falls in.
##
## Add it as a child of any body, however that is moved. A character may have one on each leg.

const Scenery := preload("scenery.gd")
const GROUP := &"thaw_stirrers"
## The group of the nodes that stirrers belong to.
const BODIES := &"thaw_stirring_bodies"
const SIZE_WITHOUT_MESHES := Vector3(0.4, 0.4, 0.4)
const TALL := 1.5  # What is this many times as high as it is long wades.

## The box that pushes the water, centred on this node. At zero it is measured from the parent's
## meshes, or else from its collision shapes.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var size := Vector3.ZERO
## Scales its wake and its splashes.
@export_range(0.0, 4.0) var strength := 1.0
## It piles up only as much water as its speed can, as legs do. Tall things always wade.
@export var wading := false
## It rides the waves: [member surface_height] and [member surface_normal] follow them, for your
## script to move the body by.
@export var floating := false

## The world height of the water under it, or -INF away from any.
var surface_height := -INF
var surface_normal := Vector3.UP

var _measured := AABB()
var _drawn: Array[Node] = []
var _collar := CylinderMesh.new()


static func holds_water(node: Node) -> bool:
	return node.get_tree().get_nodes_in_group(ThawWater.GROUP).any(node.is_ancestor_of)


func _init() -> void:
	_collar.height = 1.0
	_collar.radial_segments = 16
	_collar.rings = 0


func _enter_tree() -> void:
	add_to_group(GROUP)
	_drawn.clear()
	get_parent().add_to_group(BODIES)


func _exit_tree() -> void:
	var has_another := func(node: Node) -> bool: return node != self and node is ThawStirrer
	if not get_parent().get_children().any(has_another):
		get_parent().remove_from_group(BODIES)


## Measures the parent again, after its meshes have changed.
func measure() -> void:
	_drawn = body().find_children("*", "GeometryInstance3D", true, false)
	_drawn.append(body())
	_measured = _bounds_of(_drawn)
	if not _measured.has_surface():
		_measured = _bounds_of(body().find_children("*", "CollisionShape3D", true, false))
	if not _measured.has_surface():
		_measured = AABB(-SIZE_WITHOUT_MESHES / 2.0, SIZE_WITHOUT_MESHES)


## The parent, unless that is the level which holds the water. The stirrer then moves alone.
func body() -> Node:
	return self if holds_water(get_parent()) else get_parent()


## Takes the unit sphere to the ellipsoid that fills its box.
func ellipsoid() -> Transform3D:
	if _drawn.is_empty():
		measure()
	var box := _measured if size == Vector3.ZERO else AABB(-size / 2.0, size)
	return global_transform * Transform3D(Basis.from_scale(box.size / 2.0), box.get_center())


func wades() -> bool:
	var axes := ellipsoid().basis.get_scale().abs()
	return wading or axes.y > TALL * maxf(axes.x, axes.z)


## Adds the meshes round which foam gathers. Where a size is given, a cylinder stands in for none.
func add_pieces(pieces: Array[Scenery.Piece]) -> void:
	var before := pieces.size()
	for index: int in _drawn.size():
		if is_instance_valid(_drawn[index]):
			Scenery.add_pieces(_drawn[index], pieces)
	if pieces.size() == before and size != Vector3.ZERO:
		pieces.append(Scenery.Piece.new(_collar, global_transform.scaled_local(size)))


func _bounds_of(nodes: Array[Node]) -> AABB:
	var all := AABB()
	for node: Node in nodes:
		var box := AABB()
		if node is MeshInstance3D or node is CSGShape3D:
			box = (node as GeometryInstance3D).get_aabb()
		elif node is CollisionShape3D and (node as CollisionShape3D).shape:
			box = (node as CollisionShape3D).shape.get_debug_mesh().get_aabb()
		if box.has_surface() and (node as Node3D).is_visible_in_tree():
			box = global_transform.affine_inverse() * (node as Node3D).global_transform * box
			all = all.merge(box) if all.has_surface() else box
	return all
