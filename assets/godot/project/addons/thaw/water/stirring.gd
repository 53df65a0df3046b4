@tool
extends RefCounted
## The stirrers in and near one water.

const Pool := preload("pool.gd")
const Scenery := preload("scenery.gd")
const Sources := preload("sources.gd")
const Wake := preload("wake.gd")

var _wakes: Dictionary[int, Wake] = {}  # By the stirrer's id.
var _gone: Array[Wake] = []


## Reads where the stirrers are, before the steps that cover [param seconds].
func look(water: ThawWater, seconds: float) -> void:
	var former := _wakes
	_wakes = {}
	for stirrer: ThawStirrer in water.get_tree().get_nodes_in_group(ThawStirrer.GROUP):
		if stirrer.is_visible_in_tree() and stirrer.get_world_3d() == water.get_world_3d():
			var id := stirrer.get_instance_id()
			_wakes[id] = former[id] if former.has(id) else Wake.new(stirrer)
			_wakes[id].look(seconds)
			former.erase(id)
	_gone.append_array(former.values())


func step(water: ThawWater, sources: Sources, seconds: float) -> void:
	for wake: Wake in _gone:
		wake.lift_out(sources, seconds)
	_gone.clear()
	for wake: Wake in _wakes.values():
		wake.step(water, sources, seconds)


## Maps the stirrers' waterlines, and tells each where the surface is.
func finish(water: ThawWater, pool: Pool, wind: PackedFloat32Array) -> void:
	var level := water.global_position.y
	var pieces: Array[Scenery.Piece] = []
	var riders := PackedInt64Array()
	var discs := PackedVector4Array()
	for id: int in _wakes:
		var stirrer := instance_from_id(id) as ThawStirrer
		if _wakes[id].is_wet():
			stirrer.add_pieces(pieces)
		if stirrer.floating and _wakes[id].is_over_water:
			var disc := _wakes[id].disc()
			riders.append(id)
			discs.append(Vector4(disc.x, disc.y, disc.z, 0))
	pool.cut(pieces, level)
	if not riders.is_empty():
		pool.probe(discs, wind, _tell_riders.bind(riders, level))


func _tell_riders(bytes: PackedByteArray, riders: PackedInt64Array, level: float) -> void:
	var planes := bytes.to_vector4_array()
	for index: int in planes.size():
		var id := riders[index]
		var stirrer := instance_from_id(id) as ThawStirrer
		if stirrer and _wakes.has(id) and _wakes[id].is_over_water:
			stirrer.surface_height = level + planes[index].x
			stirrer.surface_normal = Vector3(-planes[index].y, 1.0, -planes[index].z).normalized()
