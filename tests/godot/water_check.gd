extends "check.gd"
## Holds the add-on's water against Thaw's, in a scene of Godot's ordinary nodes.

const SHARE := 0.05
const LEVEL := -0.3
const BED_SIDE := 13.0
const POST_AT := Vector3(1.6, -0.4, -1)

var _camera := Camera3D.new()
var _world: Node3D
var _water: ThawWater
var _seconds := 0.0


func run() -> void:
	root.add_child(_camera)
	_camera.fov = 45.0
	_camera.look_at_from_position(Vector3(0.4, 2.4, 6), Vector3(0, LEVEL, 0))
	for frame_rate: int in [60, 12, 144]:
		await _check_splashes(frame_rate)
	await _check_blur()
	await _check_picture()
	await _check_bodies()
	await _check_changing_level()
	for frame_rate: int in [60, 20]:
		await _check_wake(frame_rate)
	_world.free()


func _check_splashes(frame_rate: int) -> void:
	await _build_pond()
	_play_until(1.5, frame_rate)
	var label := "at %d frames a second" % frame_rate
	_expect_heights("wave height " + label, "early.exr")
	expect_close("foam " + label, _greens(_waves()), read_map("foam.exr"), SHARE)
	_play_until(4.0, frame_rate)
	_expect_heights("echoes of shore and post " + label, "late.exr")


func _check_blur() -> void:
	await _build_pond()
	_water.params.solver = ThawWaterParams.SOLVER_BLUR
	await frames(1)
	_play_until(1.5, 60)
	_expect_heights("the blur solver's height", "blur.exr")


func _check_picture() -> void:
	await _build_pond()
	_water.params.clarity = 0.1  # The post's foot is then hidden, and only its image is red.
	await frames(1)
	var image_at := POST_AT + Vector3(0, -0.8, 0)
	var beside := _color_at(image_at + Vector3.LEFT)
	expect(_color_at(image_at).r > beside.r + 0.1, "the post is mirrored under itself")
	_water.params.reflection = 0.0
	await frames(1)
	expect(absf(_color_at(image_at).r - beside.r) < 0.1, "it is not mirrored with no reflection")

	_water.params.clarity = 2.6
	_water.params.foam_distance = 0.3
	_water.params.foam_noise = 0.0
	await frames(1)
	var collar := Vector3(POST_AT.x, LEVEL, POST_AT.z) + Vector3(0.25, 0, 0.433)
	expect(_color_at(collar).r > 0.6, "foam collars the post")
	var deep := _color_at(Vector3(0, LEVEL, 0))
	var shallow := _color_at(Vector3(-3.6, LEVEL, 0))
	expect(deep.r < 0.4 and shallow.g > deep.g, "the bed fades with depth, with no foam over it")

	# With these off, a ripple can show only by bending the view.
	for property: String in ["interact_normal_strength", "caustics", "trail_foam", "foam_distance"]:
		_water.params.set(property, 0.0)
	_water.stir(Vector3(0, 0, 0), Vector3(2.5, 0, 0))
	_water.advance(0.5)
	await frames(1)
	var bent := root.get_texture().get_image()
	_water.params.interact_refraction = 0.0
	await frames(1)
	var change: float = bent.compute_image_metrics(root.get_texture().get_image(), false).max
	expect(change > 30.0, "ripples bend the view of the post's foot")

	var pose := _camera.transform
	_camera.look_at_from_position(Vector3(0, -0.8, 2), Vector3(-1, -1.2, 0))
	await frames(1)
	var bed := _color_at(Vector3(-1, -1.2, 0))
	expect(bed.g > bed.r + 0.2, "from under water, the beige bed is teal")
	_camera.transform = pose


func _check_bodies() -> void:
	await _build_pond()
	var resting := _add_body(SphereMesh.new(), Vector3(-2, LEVEL, 0))
	var rider: ThawStirrer = resting.get_child(0)
	_water.advance(0.5)
	expect(_highest() == 0.0, "a body at rest leaves the water calm")

	var falling := _add_body(SphereMesh.new(), Vector3(-0.5, 1, 0))
	for _frame: int in 20:
		falling.position.y -= 0.2
		_water.advance(1.0 / 60.0)
	expect(_highest() > 0.02, "a body that falls in makes a splash")

	rider.floating = true
	var heights: Array[float] = []
	for _frame: int in 12:
		_water.advance(0.125)
		resting.position.y = rider.surface_height
		heights.append(absf(rider.surface_height - LEVEL))
		await frames(1)
	var farthest: float = heights.max()
	expect(farthest > 1e-3 and farthest < 0.1, "a floating body rides the splash's waves")
	falling.free()
	resting.free()
	_water.advance(0.1)
	await frames(4)


func _check_changing_level() -> void:
	await _build_pond()
	var middle := Vector2i.ONE * 128
	var pillar := MeshInstance3D.new()
	pillar.mesh = CylinderMesh.new()
	_world.add_child(pillar)
	for stands: bool in [true, false]:
		_water.advance(1.0)
		await frames(2)
		_water.splash(Vector3(0.6, 0, 0), 0.5)
		_water.advance(1.0 / 60.0)
		var blocked := _waves().get_pixelv(middle).r == 0.0
		expect(blocked == stands, "a new pillar blocks waves" if stands else "until it is freed")
		if stands:
			pillar.free()


# The square follows its target half way through, which must leave the waves where they are.
func _check_wake(frame_rate: int) -> void:
	const START := Vector3(-2, 0, -1.5)
	const VELOCITY := Vector3(1.2, 0, 0.9)
	_build(Vector2(51.2, 51.2), 0.0, 10.0)
	_water.params.interact_area = 16.0
	_water.target = Node3D.new()
	_world.add_child(_water.target)
	var box := BoxMesh.new()
	box.size = Vector3(0.8, 0.3, 2.2)
	var crate := _add_body(box, START)
	crate.basis = Basis.looking_at(VELOCITY)
	await frames(1)
	_water.advance(1.0 / 60.0)
	for frame: int in 2 * frame_rate:
		crate.position += VELOCITY / frame_rate
		_water.advance(1.0 / frame_rate)
		if frame == frame_rate:
			_water.target.position = Vector3(2.1, 0, -2.1)
			await frames(1)
	var area := _water.interaction_area()
	expect(area.get_center() == Vector2(2, -2), "the square follows its target")
	var corner := Vector2i((Vector2(-4, -4) - area.position) * 16.0)
	var heights := reds(_waves().get_region(Rect2i(corner, Vector2i(128, 128))))
	expect_close("a wake at %d frames a second" % frame_rate, heights, read_map("wake.exr"), SHARE)


# The bed here is a coarser copy of Thaw's, so a texel on the very waterline may be wet in only one.
# In the last few centimetres of depth, its error also changes the speed of the waves.
func _expect_heights(label: String, map: String) -> void:
	const WATERLINE_METRES := 0.01
	const SHALLOWS_METRES := 0.06
	var heights := reds(_waves())
	var thaws := read_map(map)
	var bed := Image.load_from_file(thaw_file("bed.exr"))
	bed.resize(_waves().get_width(), _waves().get_height())
	var ground := reds(bed)
	for i: int in thaws.size():
		if ground[i] < LEVEL + WATERLINE_METRES and ground[i] > LEVEL - SHALLOWS_METRES:
			heights[i] = thaws[i]
	expect_close(label, heights, thaws, SHARE)


func _build(size: Vector2, level: float, depth: float) -> void:
	if _world:
		_world.free()
	_world = Node3D.new()
	_water = ThawWater.new()
	_water.params = _water.params.duplicate()
	_water.size = size
	_water.depth = depth
	_water.position.y = level
	_world.add_child(_water)
	_world.add_child(DirectionalLight3D.new())
	root.add_child(_world)
	_water.set_process(false)
	_seconds = 0.0


func _build_pond() -> void:
	_build(Vector2(13, 10.6), LEVEL, 1.2)
	_world.add_child(_bed())
	var post := CSGBox3D.new()
	post.size = Vector3(0.7, 2.6, 0.7)
	post.position = POST_AT
	post.rotation_degrees.y = 30.0
	post.material = _paint(Color.RED)
	_world.add_child(post)
	await frames(2)


# Thaw's ground, as an ordinary mesh.
func _bed() -> MeshInstance3D:
	var heights := read_map("bed.exr")
	var side := roundi(sqrt(heights.size()))
	var plane := PlaneMesh.new()
	plane.size = Vector2.ONE * BED_SIDE * (side - 1) / side
	plane.subdivide_width = side - 2
	plane.subdivide_depth = side - 2
	var arrays := plane.get_mesh_arrays()
	var points: PackedVector3Array = arrays[Mesh.ARRAY_VERTEX]
	for i: int in points.size():
		points[i].y = heights[points.size() - 1 - i]  # A plane's points run towards -X and -Z.
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	var bed := MeshInstance3D.new()
	bed.mesh = mesh
	bed.material_override = _paint(Color.BEIGE)
	return bed


func _paint(color: Color) -> Material:
	var material := StandardMaterial3D.new()
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	material.albedo_color = color
	return material


func _add_body(mesh: Mesh, at: Vector3) -> MeshInstance3D:
	var body := MeshInstance3D.new()
	body.mesh = mesh
	body.material_override = _paint(Color.BLUE)
	body.position = at
	body.add_child(ThawStirrer.new())
	_world.add_child(body)
	return body


func _play_until(end: float, frame_rate: int) -> void:
	for frame: int in range(roundi(_seconds * frame_rate), roundi(end * frame_rate)):
		for event: Dictionary in read_events("water.json"):
			var time: float = event.time
			var radius: float = event.radius
			var strength: float = event.strength
			if roundi(time * frame_rate) != frame:
				continue
			if event.type == "splash":
				_water.splash(_point(event, "at"), radius, strength)
			else:
				_water.stir(_point(event, "from"), _point(event, "to"), radius, strength)
		_water.advance(1.0 / frame_rate)
	_seconds = end


func _point(event: Dictionary, field: String) -> Vector3:
	var pair: PackedFloat32Array = event[field]
	return Vector3(pair[0], 0, pair[1])


func _waves() -> Image:
	return _water.interaction_texture().get_image()


func _greens(image: Image) -> PackedFloat32Array:
	var values := PackedFloat32Array()
	for y: int in image.get_height():
		for x: int in image.get_width():
			values.append(image.get_pixel(x, y).g)
	return values


func _highest() -> float:
	return Array(reds(_waves())).map(absf).max()


func _color_at(point: Vector3) -> Color:
	return root.get_texture().get_image().get_pixelv(Vector2i(_camera.unproject_position(point)))
