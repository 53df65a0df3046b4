extends SceneTree
## The base of the checks that scripts/test-godot runs. A failed expectation is an error.

var _failed := false


func _initialize() -> void:
	await process_frame
	@warning_ignore("redundant_await")
	await run()
	quit(1 if _failed else 0)


func run() -> void:
	expect(false, "A check must have its own run().")


func expect(condition: bool, label: String) -> void:
	if condition:
		print("ok ", label)
	else:
		_failed = true
		push_error(label)


## Expects that no value differs from Thaw's by more than [param share] of Thaw's largest.
func expect_close(
	label: String, values: PackedFloat32Array, thaws: PackedFloat32Array, share: float
) -> void:
	if values.size() != thaws.size():
		expect(false, "%s: %d values, and Thaw has %d" % [label, values.size(), thaws.size()])
		return
	var peak := 0.0
	var worst := 0.0
	var sum := 0.0
	for i: int in thaws.size():
		peak = maxf(peak, absf(thaws[i]))
		worst = maxf(worst, absf(values[i] - thaws[i]))
		sum += absf(values[i] - thaws[i])
	var percent := 100.0 / peak
	var figures: Array = [label, worst * percent, sum / thaws.size() * percent, share * 100.0]
	var within := peak > 0.0 and is_finite(sum) and worst <= share * peak
	expect(within, "%s: off by %.2f%% at worst and %.3f%% on average; %.0f%% is allowed" % figures)


## A file that lies beside the check, or that a line of its .maps file wrote.
func thaw_file(file: String) -> String:
	return ProjectSettings.globalize_path("res://thaw").path_join(file)


## The events of a scene file.
func read_events(file: String) -> Array:
	return JSON.parse_string(FileAccess.get_file_as_string(thaw_file(file))).events


## The red channel of one of Thaw's maps, row by row.
func read_map(file: String) -> PackedFloat32Array:
	return reds(Image.load_from_file(thaw_file(file)))


func reds(image: Image) -> PackedFloat32Array:
	image.convert(Image.FORMAT_RF)
	return image.get_data().to_float32_array()


## Waits until so many more frames have been drawn.
func frames(count: int) -> void:
	for _i: int in count:
		await RenderingServer.frame_post_draw
