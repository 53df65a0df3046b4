@tool
extends RefCounted
## A square of the water, as seen from above. It never changes once it is made.

## Its corner of least X and Z.
var origin: Vector2
var side: float
var resolution: int


func _init(corner: Vector2, metres: float, texels: int) -> void:
	origin = corner
	side = metres
	resolution = texels


func texel() -> float:
	return side / resolution


func rect() -> Rect2:
	return Rect2(origin, Vector2.ONE * side)


## The origin, inverseSide and texel of the shaders' InteractionArea.
func area() -> Vector4:
	return Vector4(origin.x, origin.y, 1.0 / side, texel())
