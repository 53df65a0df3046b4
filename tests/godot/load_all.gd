extends "check.gd"
## Loads every script, shader and resource of the project, so that Godot reports on each.


func run() -> void:
	expect(_load_folder("res://") > 0, "every script, shader and resource loads")


func _load_folder(folder: String) -> int:
	var count := 0
	for entry: String in ResourceLoader.list_directory(folder):
		if entry.ends_with("/"):
			count += _load_folder(folder.path_join(entry))
			continue
		var loaded := load(folder.path_join(entry))
		var shader := loaded as Shader
		if shader:
			shader.get_rid()  # This compiles it.
		var kernel := loaded as RDShaderFile
		if kernel:
			for version: StringName in kernel.get_version_list():
				var device := RenderingServer.get_rendering_device()
				device.free_rid(device.shader_create_from_spirv(kernel.get_spirv(version)))
		count += 1
	return count
