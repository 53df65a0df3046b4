extends "check.gd"
## Holds the snow against Thaw's on the same brushes, and checks that bodies mark it.

const BRUSHES := "res://addons/thaw/textures/brushes"
const SIDE := 3.0
const TEXELS := 300
const STEPS_A_SECOND := 60

var _ground := ThawSnowGround.new()
var _target := Node3D.new()
var _view := SubViewport.new()
var _reader := ShaderMaterial.new()


func run() -> void:
	_set_up()
	await _replay()
	_ground.params.decay_seconds = 0.0
	var weather: ThawWeatherParams = load("res://addons/thaw/tuned/weather.tres")
	weather.snowfall = 0.0
	await _follow()
	await _mark_with_bodies()
	await _cast_shadows()
	await _lay_out_afresh()


func _set_up() -> void:
	root.add_child(_target)
	_ground.target = _target
	_ground.size = Vector2(400, 400)
	root.add_child(_ground)
	_reader.shader = load("res://checks/snow_depth.gdshader")
	_reader.set_shader_parameter("noise", load("res://addons/thaw/textures/noise.png"))
	_reader.set_shader_parameter("side", SIDE)
	var square := ColorRect.new()
	square.size = Vector2(TEXELS, TEXELS)
	square.material = _reader
	_view.size = square.size
	_view.use_hdr_2d = true
	_view.add_child(square)
	root.add_child(_view)


## Runs a frame, and gives the metres pressed in the square round [param centre].
func _depths(centre := Vector2.ZERO) -> PackedFloat32Array:
	_reader.set_shader_parameter("centre", centre)
	_view.render_target_update_mode = SubViewport.UPDATE_ONCE
	await RenderingServer.frame_pre_draw
	_ground.apply_field_to(_reader)
	await frames(1)
	var depths := reds(_view.get_texture().get_image())
	for i: int in depths.size():
		depths[i] -= 0.5
	return depths


func _replay() -> void:
	await frames(1)
	var events := read_events("snow.json")
	for step: int in roundi(1.5 * STEPS_A_SECOND):
		for event: Dictionary in events:
			if event.time * STEPS_A_SECOND == step:
				_press(event)
		if step == 0:
			expect_close("snow depth", await _depths(), read_map("fresh.exr"), 0.02)
		else:
			await frames(1)
	expect_close("snow depth as it refills", await _depths(), read_map("faded.exr"), 0.02)


func _press(event: Dictionary) -> void:
	var radius: float = event.radius
	var strength: float = event.strength
	if event.type == "line":
		_ground.press_line(_point(event, "from"), _point(event, "to"), radius, strength)
		return
	var brush: String = event.brush
	var picture: Texture2D = load(BRUSHES.path_join(brush.to_snake_case() + ".tres"))
	var angle: float = event.angle
	_ground.stamp(picture, _point(event, "at"), radius, strength, deg_to_rad(angle))


func _point(event: Dictionary, field: String) -> Vector3:
	var pair: PackedFloat32Array = event[field]
	return Vector3(pair[0], 0.0, pair[1])


func _follow() -> void:
	const FAR := Vector3(-150.3, 0.0, 170.7)
	_ground.clear()
	_ground.press_line(Vector3(-1, 0, 0), Vector3(1, 0, 0), 0.4, 0.8)
	var before := await _depths()
	var volume := _volume(before)
	# The finest window is 20.48 m wide, so this spot has the slots that the mark had.
	_target.position.x = 20.48
	var left_behind := _volume(await _depths())
	expect(absf(left_behind / volume - 1.0) < 0.05, "a mark outlasts the finest window")
	expect(_deepest(await _depths(Vector2(20.48, 0))) < 0.002, "it does not repeat ahead")
	_target.position.x = 0.0
	expect(absf(_volume(await _depths()) / volume - 1.0) < 0.05, "it is there on the way back")

	_target.position = FAR
	_ground.press_line(FAR + Vector3.LEFT, FAR + Vector3.RIGHT, 0.4, 0.8)
	var afar := _volume(await _depths(Vector2(FAR.x, FAR.z)))
	expect(absf(afar / volume - 1.0) < 0.01, "the field follows its target for 227 m")
	_target.position = Vector3.ZERO


func _mark_with_bodies() -> void:
	var floor_depth := _ground.params.displacement * _ground.params.footprint_strength
	var ball := RigidBody3D.new()
	ball.position = Vector3(-1.0, 1.0, 0.0)
	ball.freeze = true
	_add_body(ball, SphereShape3D.new())
	_ground.clear()
	await frames(2)
	expect(_deepest(await _depths()) < 0.002, "a body in the air leaves nothing")
	ball.position.y = 0.45
	ball.freeze = false
	ball.linear_velocity = Vector3(5, 0, 0)
	await frames(30)
	var track := _dips(await _depths(), TEXELS >> 1, floor_depth)
	expect(track == 1, "a rolling ball leaves one unbroken track")
	expect(absf(ball.position.y - 0.5 + floor_depth) < 0.03, "it rolls on the track's floor")
	ball.free()

	var walker := CharacterBody3D.new()
	walker.position = Vector3(-2.0, 1.0, 0.0)
	_add_body(walker, CapsuleShape3D.new())
	_ground.params.footprint_interval = 0.5
	_ground.clear()
	for _i: int in 20:
		await frames(1)
		walker.position.x += 0.2
	var depths := await _depths()
	var count := _dips(depths, 139, 0.5 * floor_depth) + _dips(depths, 161, 0.5 * floor_depth)
	expect(count >= 6 and count <= 7, "a character leaves a print each half metre")
	walker.free()


func _add_body(body: PhysicsBody3D, shape: Shape3D) -> void:
	var collider := CollisionShape3D.new()
	collider.shape = shape
	body.add_child(collider)
	body.add_child(ThawSnowMarker.new())
	root.add_child(body)


## A low sun shines across a trench, which is seen from above.
func _cast_shadows() -> void:
	var sun := DirectionalLight3D.new()
	sun.shadow_enabled = true
	sun.rotation_degrees.x = -15.0
	root.add_child(sun)
	var camera := Camera3D.new()
	camera.position.y = 2.0
	camera.rotation_degrees.x = -90.0
	root.add_child(camera)
	_ground.clear()
	_ground.press_line(Vector3(-2, 0, 0), Vector3(2, 0, 0), 0.4)
	var brightness: Array[float] = []
	for displaced: bool in [true, false]:
		_ground.params.displace_shadows = displaced
		await frames(2)
		var picture := root.get_texture().get_image()
		brightness.append(picture.get_pixelv(picture.get_size() / 2.0).get_luminance())
	expect(brightness[0] < 0.85 * brightness[1], "a trench's wall shadows its floor")


## The smallest field, on a slope that rises 1 m along X.
func _lay_out_afresh() -> void:
	_ground.resolution = 512
	_ground.params.field_size = 10.0
	_ground.size = Vector2(10, 20)
	var heights: PackedFloat32Array = [0.0, 0.5, 1.0, 0.0, 0.5, 1.0, 0.0, 0.5, 1.0]
	_ground.heights = Image.create_from_data(3, 3, false, Image.FORMAT_RF, heights.to_byte_array())
	await frames(2)
	_ground.press_line(Vector3(-1, 0, 0), Vector3(1, 0, 0), 0.04, 1.0)
	var share := _deepest(await _depths()) / _ground.params.displacement
	expect(absf(share - 1.0) < 0.02, "a small field keeps a narrow mark")
	var above := Vector3(4, 5, 8)
	var ray := PhysicsRayQueryParameters3D.create(above, above + Vector3.DOWN * 10.0)
	var hit: Vector3 = root.world_3d.direct_space_state.intersect_ray(ray).position
	var sunk := _ground.params.displacement * _ground.params.footprint_strength
	expect(is_equal_approx(_ground.height_at(above), 0.9), "the surface follows the heights")
	expect(absf(hit.y + sunk - 0.9) < 0.01, "so does the collider")


func _volume(depths: PackedFloat32Array) -> float:
	var sum := 0.0
	for depth: float in depths:
		sum += maxf(depth, 0.0)
	return sum


func _deepest(depths: PackedFloat32Array) -> float:
	return Array(depths).max()


## How many separate stretches of a row are nearly as deep as [param depth], or deeper.
func _dips(depths: PackedFloat32Array, row: int, depth: float) -> int:
	var count := 0
	var inside := false
	for x: int in TEXELS:
		var deep := depths[row * TEXELS + x] > 0.9 * depth
		count += int(deep and not inside)
		inside = deep
	return count
