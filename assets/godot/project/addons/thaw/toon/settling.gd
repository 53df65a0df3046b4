extends RefCounted
## The cover's weight at each vertex of one node, from Thaw's effects/toon/settle.comp. The weights
## are stored, so the cover turns and travels with the node. All such nodes shelter each other.

const Constants := preload("res://addons/thaw/constants/effects/toon/constants.gd")
const Prepared := preload("prepared.gd")
const Settling := preload("settling.gd")
const SETTLE: ThawKernel = preload("res://addons/thaw/kernels/effects/toon/settle.tres")
const SHELTER: ThawKernel = preload("res://addons/thaw/kernels/godot/toon/shelter.tres")

const SHELTER_SIDE := 128
const NOTHING_ABOVE := Color(-1e6, 0.0, 0.0)
const WEIGHTS_A_ROW := 1 << Constants.WEIGHT_ROW_BITS
## A node that has moved grows cover anew this often, until it could have gone from bare to full.
const SECONDS_BETWEEN_UPDATES := 0.1
const BARE_TO_FULL := 1.4

static var _all: Array[Settling] = []
static var _gpu: ThawGpu
static var _shelter_map: RID
static var _no_joints: RID

var has_settled := false
var weights := Texture2DRD.new()
## Where the cover came from, and the way that was up, in the node's space.
var settled_from := Vector3.UP
var settled_up := Vector3.UP

var _node: Node3D
var _prepared: Prepared
var _vertices := PackedByteArray()
## The box that the shelter map spans and cover fills by height, in the node's space.
var _bounds := AABB()
var _conditions: Array = []
var _last_transform := Transform3D.IDENTITY
var _last_amount := 0.0
var _seconds := 0.0
var _grown := 0.0
var _growth_left := 0.0
var _texture := RID()


func _init(node: Node3D, prepared: Prepared) -> void:
	_node = node
	_prepared = prepared
	_all.append(self)


func end() -> void:
	_all.erase(self)
	weights.texture_rd_rid = RID()
	RenderingServer.call_on_render_thread(_release.bind(_all.is_empty()))


## Takes in an edit. The cover settles afresh if the edit bears on where it lies.
func follow(toon: ThawToon, bounds: AABB, pose: Array[Transform3D]) -> void:
	var values := toon.values
	var conditions: Array = [toon.cover_direction(), toon.water_level, values.shelter]
	conditions.append_array([values.snow_by_height, values.snow_reach, values.snow_origin])
	if has_settled and conditions == _conditions:
		return
	has_settled = false
	_conditions = conditions
	_vertices = _prepared.vertex_bytes(pose)
	_bounds = bounds


## Returns true if the cover has just settled.
func advance(toon: ThawToon, seconds: float, grown: float) -> bool:
	if _node.global_basis.determinant() == 0.0:
		return false
	if not _node.global_transform.is_equal_approx(_last_transform):
		_last_transform = _node.global_transform
		_growth_left = BARE_TO_FULL
		has_settled = has_settled and not Engine.is_editor_hint()
	if not has_settled:
		_update(toon, Constants.ACTION_SETTLE)
		has_settled = true
		_growth_left = 0.0
		settled_from = _node.global_basis.inverse() * toon.cover_direction()
		settled_up = _node.global_basis.inverse() * Vector3.UP
		return true
	if _growth_left <= 0.0 or toon.amount == 0.0:
		_last_amount = toon.amount
		return false
	_seconds += seconds
	_grown += grown
	if _seconds >= SECONDS_BETWEEN_UPDATES and _grown > 0.0:
		_growth_left -= _grown
		_update(toon, Constants.ACTION_GROW)
	return false


func _shows_in(world: World3D) -> bool:
	if not is_instance_valid(_node) or not _node.is_inside_tree() or _vertices.is_empty():
		return false
	return _node.is_visible_in_tree() and _node.get_world_3d() == world


func _world_bounds() -> AABB:
	return _node.global_transform * _bounds


## Looks along the cover's direction. X and Y span the box, and Z is metres towards the sky.
func _shelter_from_world(direction: Vector3) -> Transform3D:
	var side := Vector3.BACK if absf(direction.z) < 0.9 else Vector3.RIGHT
	var across := direction.cross(side).normalized()
	var axes := Basis(across, direction.cross(across), direction)
	var view := Transform3D(axes, _world_bounds().get_center()).inverse()
	var size := (view * _world_bounds()).size
	var fit := 2.0 * Constants.SHELTER_FILL / maxf(maxf(size.x, size.y), 1e-4)
	return view.scaled(Vector3(fit, fit, 1.0))


func _update(toon: ThawToon, action: int) -> void:
	var view := _shelter_from_world(toon.cover_direction())
	var own := view * _world_bounds()
	var column := AABB(Vector3(-1.0, -1.0, own.position.z), Vector3(2.0, 2.0, 1e6))
	var world := _node.get_world_3d()
	var occluders: Dictionary[Settling, Transform3D] = {}
	for other: Settling in _all if toon.values.shelter else []:
		if other._shows_in(world) and column.intersects(view * other._world_bounds()):
			occluders[other] = view * other._node.global_transform

	# A Job of settle.comp, with nothing shed and nothing painted.
	var job: Array = [_node.global_transform, view, own.size, toon.water_level]
	job.append_array([Vector2.ZERO, float(SHELTER_SIDE), 0.0])
	job.append_array([_last_amount, toon.amount, _grown, 0.0, action, 0, 0, 0])
	RenderingServer.call_on_render_thread(
		_run.bind(ThawStd140.pack(job), toon.values.pack(), occluders)
	)
	_last_amount = toon.amount
	_seconds = 0.0
	_grown = 0.0


func _run(
	job: PackedByteArray, params: PackedByteArray, occluders: Dictionary[Settling, Transform3D]
) -> void:
	var format := RenderingDevice.DATA_FORMAT_R32_SFLOAT
	if not _gpu:
		_gpu = ThawGpu.new()
		_shelter_map = _gpu.texture(Vector2i.ONE * SHELTER_SIDE, format, ThawGpu.Sampling.NEAREST)
		_no_joints = _gpu.texel_buffer(ThawStd140.pack([Vector4.ZERO]))
	var count := _prepared.vertex_count()
	if not _texture.is_valid():
		var size := Vector2i(WEIGHTS_A_ROW, ceili(float(count) / WEIGHTS_A_ROW))
		_texture = _gpu.texture(size, format, ThawGpu.Sampling.NEAREST)
		weights.texture_rd_rid = _texture
	_gpu.clear(_shelter_map, NOTHING_ABOVE)
	for other: Settling in occluders:
		other._draw_into_shelter_map(occluders[other])

	var jobs := _gpu.storage_buffer(job)
	var vertices := _gpu.storage_buffer(_vertices)
	var block := _gpu.uniform_buffer(params)
	var inputs := {
		Vertices = vertices,
		Jobs = jobs,
		toonParams = block,
		uShelter = _shelter_map,
		uWeights = _texture,
		uVertexCount = count,
		# The vertices are posed already and nothing is painted, so these are never read.
		uJoints = _no_joints,
		Skin = jobs,
		Spots = jobs,
	}
	var groups := ceili(float(count) / Constants.SETTLE_GROUP_SIZE)
	_gpu.dispatch(SETTLE, inputs, Vector3i(groups, 1, 1))
	for buffer: RID in [jobs, vertices, block]:
		_gpu.release(buffer)


func _draw_into_shelter_map(shelter_from_mesh: Transform3D) -> void:
	var corners := _prepared.indices()
	var vertices := _gpu.storage_buffer(_vertices)
	var indices := _gpu.storage_buffer(corners.to_byte_array())
	var inputs := {Vertices = vertices, Indices = indices, uShelterFromMesh = shelter_from_mesh}
	_gpu.draw_triangles(SHELTER, inputs, _shelter_map, corners.size(), ThawGpu.Blend.MAX)
	_gpu.release(vertices)
	_gpu.release(indices)


func _release(is_last: bool) -> void:
	if _texture.is_valid():
		_gpu.release(_texture)
	if is_last and _gpu:
		_gpu.free_all()
		_gpu = null
