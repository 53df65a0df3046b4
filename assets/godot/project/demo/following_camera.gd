extends Camera3D
## Keeps its place relative to its target, with some lag.

## The seconds in which it makes up about two thirds of the way.
const LAG_SECONDS := 0.9

@export var target: Node3D
## From the target to the camera.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var offset := Vector3(0.0, 3.0, 7.0)


func _process(delta: float) -> void:
	var share := 1.0 - exp(-delta / LAG_SECONDS)
	global_position = global_position.lerp(target.global_position + offset, share)
