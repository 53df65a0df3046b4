extends Node3D
## Rides the waves that its [ThawStirrer] measures.

## How quickly it follows them, in shares of the way a second.
const BRISKNESS := 6.0

@onready var _stirrer: ThawStirrer = $Stirrer
@onready var _calm := transform
@onready var _pond: ThawWater = $"../../Pond"


func _process(delta: float) -> void:
	if not is_finite(_stirrer.surface_height):
		return
	var tilt := Basis(Quaternion(Vector3.UP, _stirrer.surface_normal))
	var rise := Vector3.UP * (_stirrer.surface_height - _pond.position.y)
	var riding := Transform3D(tilt * _calm.basis, _calm.origin + rise)
	transform = transform.interpolate_with(riding, minf(BRISKNESS * delta, 1.0))
