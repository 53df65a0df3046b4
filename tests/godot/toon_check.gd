extends "check.gd"
## Holds the cover's mask on Godot's own primitives against Thaw's on its shapes, and checks the
## outline, the thickness, and meshes with a skin and several surfaces.

const SIZE := Vector2i(480, 270)
## In a smaller picture, Thaw draws a coarser level of detail than the one that Godot has.
const MASK_SIZE := Vector2i(1200, 700)
const STEP := 1.0 / 60.0
const MOST_MASK_ERROR := 0.02
const BACKGROUND := Color(0, 0, 1)

var _view := SubViewport.new()
var _camera := Camera3D.new()
var _params: ThawToonParams = load("res://addons/thaw/tuned/toon.tres")
var _toons: Array[ThawToon] = []


func run() -> void:
	_view.size = MASK_SIZE
	_view.use_hdr_2d = true
	_view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	root.add_child(_view)
	_view.add_child(_camera)
	_camera.environment = Environment.new()
	_camera.environment.background_mode = Environment.BG_COLOR
	await _check_masks()
	_view.size = SIZE
	_camera.environment.background_color = BACKGROUND
	await _check_outline_and_thickness()
	await _check_skin_and_surfaces()
	await _check_meshes_that_come_and_go()


func _check_masks() -> void:
	var scene: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(thaw_file("toon.json")))
	var eye: Dictionary = scene.camera
	_camera.fov = eye.fov
	_camera.look_at_from_position(_vector(eye, "position"), _vector(eye, "target"))
	_params.view = ThawToonParams.VIEW_MASK
	_params.outline = false
	var objects: Array = scene.objects
	for object: Dictionary in objects:
		var shape: String = object.shape
		# Thaw's sphere rolls, and what rolls has no cap.
		var holder := RigidBody3D.new() if shape == "sphere" else Node3D.new()
		holder.set(&"freeze", true)
		_view.add_child(holder)
		var node := _add(_like_thaws(shape), holder)
		node.rotation_degrees = _vector(object, "rotation")
		node.scale = _vector(object, "size") / node.get_aabb().size
		node.position = _vector(object, "position") - node.basis * node.get_aabb().get_center()
	_advance(0.5)
	await _expect_mask("early.exr", "the cover's mask as it starts to grow")
	_advance(0.75)
	await _expect_mask("late.exr", "the cover's mask later on")
	_params.snow_coverage = 0.66
	_params.snow_hardness = 10.0
	_params.snow_thickness = 0.14
	_advance(0.75)
	await _expect_mask("capped.exr", "the cover's mask with snow caps")
	_clear()


func _check_outline_and_thickness() -> void:
	const WIDTH := 0.06
	const DEPTH := 0.1
	_camera.set_orthogonal(2.7, 0.1, 20.0)
	var pixel := _camera.size / SIZE.y
	_params.snow_thickness = DEPTH
	_params.snow_unevenness = 0.0
	_params.outline_width = WIDTH
	_params.outline_tint = 0.0
	var node := _add(BoxMesh.new())
	_toons[0].hold(0.0)

	_camera.look_at_from_position(Vector3(3, 2, 4), Vector3.ZERO)
	var bare := await _picture()
	_params.outline = true
	var lined := await _picture()
	var gaps := 0
	for y: int in SIZE.y:
		for x: int in SIZE.x if y % 2 == 0 else 0:
			for turn: int in 16 if _shows(bare, x, y) else 0:
				var out := Vector2.from_angle(TAU * turn / 16.0) * (WIDTH / pixel - 1.5)
				gaps += int(not _shows(lined, x + roundi(out.x), y + roundi(out.y)))
	var rings := _area(bare) > 0 and _area(lined) < 1.4 * _area(bare)
	expect(rings and gaps == 0, "the outline is closed at a box's corners: %d gaps" % gaps)

	_params.outline = false
	_toons[0].hold(1.0)
	_camera.look_at_from_position(Vector3(0, 0, 4), Vector3.ZERO)
	var covered := await _picture()
	var rows := range(SIZE.y).filter(func(y: int) -> bool: return _shows(covered, SIZE.x >> 1, y))
	var depth := rows.size() * pixel - 1.0
	expect(absf(depth - DEPTH) < 1.5 * pixel, "the cover on a box is %.2f m deep" % depth)

	_toons[0].free()
	_toons.clear()
	var restored := await _picture()
	var is_own := node.mesh is BoxMesh and absf(_area(restored) * pixel * pixel - 1.0) < 0.03
	expect(is_own, "the box is its own again once the toon node has gone")
	node.free()


## Two boxes in one mesh, with a bone each: a red one, and one with a green texture, which is turned
## on its side.
func _check_skin_and_surfaces() -> void:
	var green := Image.create_empty(2, 2, false, Image.FORMAT_RGB8)
	green.fill(Color.GREEN)
	var mesh := ArrayMesh.new()
	var skeleton := Skeleton3D.new()
	for bone: int in 2:
		var arrays := BoxMesh.new().get_mesh_arrays()
		var bones := PackedInt32Array()
		var weights := PackedFloat32Array()
		for _corner: int in 24:
			bones.append_array([bone, 0, 0, 0])
			weights.append_array([1.0, 0.0, 0.0, 0.0])
		arrays[Mesh.ARRAY_BONES] = bones
		arrays[Mesh.ARRAY_WEIGHTS] = weights
		mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		var material := StandardMaterial3D.new()
		material.albedo_color = Color.RED if bone == 0 else Color.WHITE
		material.albedo_texture = ImageTexture.create_from_image(green) if bone == 1 else null
		mesh.surface_set_material(bone, material)
		skeleton.add_bone(str(bone))
		skeleton.set_bone_pose_position(bone, Vector3(2 * bone - 1, 0, 0))
	skeleton.set_bone_pose_rotation(1, Quaternion(Vector3.BACK, PI / 2.0))
	_view.add_child(skeleton)
	_params.view = ThawToonParams.VIEW_SHADED
	_add(mesh, skeleton).skeleton = ^".."
	_toons[0].hold(1.0)
	_params.snow_coverage = 0.9
	_camera.look_at_from_position(Vector3(0, 3, 4), Vector3.ZERO)
	var picture := await _picture()
	var at := func(point: Vector3) -> Color:
		return picture.get_pixelv(Vector2i(_camera.unproject_position(point)))
	var left: Color = at.call(Vector3(-1, -0.1, 0.5))
	var right: Color = at.call(Vector3(1, -0.1, 0.5))
	var top: Color = at.call(Vector3(1, 0.6, 0))
	expect(left.r > 4.0 * left.g and right.g > 4.0 * right.r, "each surface keeps its own colour")
	expect(top.r > 0.3 * top.g and top.r > 0.05, "cover lies on what a bone has turned upwards")
	_clear()


func _check_meshes_that_come_and_go() -> void:
	_params.view = ThawToonParams.VIEW_MASK
	var box := _add(BoxMesh.new())
	var roof := MeshInstance3D.new()
	roof.mesh = BoxMesh.new()
	roof.transform = Transform3D(Basis.from_scale(Vector3(2, 0.1, 2)), Vector3(0, 1, 0))
	var holder := _add(null)
	holder.add_child(roof)
	_toons[0].hold(1.0)
	_camera.look_at_from_position(Vector3(0, 1.2, 4), Vector3.ZERO)
	var top := Vector2i(_camera.unproject_position(Vector3(0, 0.5, 0)))
	_advance(STEP)
	_toons[0].settle()
	var sheltered := (await _picture()).get_pixelv(top).r
	roof.free()
	_toons[0].settle()
	var open := (await _picture()).get_pixelv(top).r
	expect(sheltered < 0.01 and open > 0.99, "a roof shelters a box until it is freed")
	box.scale = Vector3.ONE * 1e-20
	await _picture()
	_clear()


## One of Godot's primitives, standing where Thaw's shape does, since the lumps go by position.
func _like_thaws(shape: String) -> Mesh:
	var primitive: PrimitiveMesh = BoxMesh.new()
	var properties := {}
	if shape == "sphere":
		primitive = SphereMesh.new()
		properties = {radial_segments = 48, rings = 23}
	elif shape == "torus":
		primitive = TorusMesh.new()
		properties = {inner_radius = 0.2, outer_radius = 0.5, rings = 48, ring_segments = 16}
	elif shape == "capsule":
		primitive = CapsuleMesh.new()
		properties = {radius = 0.25, height = 1.0, radial_segments = 48, rings = 7}
	elif shape == "cylinder":
		primitive = CylinderMesh.new()
		properties = {height = 1.0, radial_segments = 48, rings = 0}
	for property: StringName in properties:
		primitive.set(property, properties[property])
	var tool := SurfaceTool.new()
	var lift := Vector3.DOWN * primitive.get_aabb().position.y
	tool.append_from(primitive, 0, Transform3D.IDENTITY.translated(lift))
	return tool.commit()


func _vector(fields: Dictionary, key: String) -> Vector3:
	var listed: Array = fields.get(key, [0, 0, 0])
	var numbers := PackedFloat32Array(listed)
	return Vector3(numbers[0], numbers[1], numbers[2])


## The check steps the toon node itself, so that only the pictures cost a frame.
func _add(mesh: Mesh, parent: Node = _view) -> MeshInstance3D:
	var node := MeshInstance3D.new()
	node.mesh = mesh
	parent.add_child(node)
	var toon := ThawToon.new()
	toon.process_mode = Node.PROCESS_MODE_DISABLED
	node.add_child(toon)
	_toons.append(toon)
	return node


func _clear() -> void:
	for toon: ThawToon in _toons:
		toon.get_parent().free()
	_toons.clear()


func _advance(seconds: float) -> void:
	for _step: int in roundi(seconds / STEP):
		for toon: ThawToon in _toons:
			toon._process(STEP)


func _picture() -> Image:
	for toon: ThawToon in _toons:
		toon._process(0.0)
	await process_frame
	_view.render_target_update_mode = SubViewport.UPDATE_ONCE
	await frames(1)
	return _view.get_texture().get_image()


func _shows(picture: Image, x: int, y: int) -> bool:
	return not picture.get_pixel(x, y).is_equal_approx(BACKGROUND)


func _area(picture: Image) -> int:
	var count := 0
	for y: int in SIZE.y:
		for x: int in SIZE.x:
			count += int(_shows(picture, x, y))
	return count


## The differences at all pixels, added up, as a share of the cover that Thaw shows.
func _expect_mask(file: String, label: String) -> void:
	var picture := await _picture()
	var mask := reds(picture)
	var thaws := read_map(file)
	var covered := 0.0
	var difference := 0.0
	for i: int in thaws.size():
		covered += thaws[i]
		difference += absf(mask[i] - thaws[i])
	var share := difference / covered
	expect(share <= MOST_MASK_ERROR, "%s: off by %.2f%%; 2%% is allowed" % [label, 100.0 * share])
