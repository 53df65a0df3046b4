extends RefCounted
## A vertex of a mesh that is being made ready to carry cover. A region is a smooth part of the
## surface, between creases.

const Vertex := preload("cover_vertex.gd")

var surface := 0
var position := Vector3.ZERO
var normal := Vector3.UP
var uv := Vector2.ZERO
var color := Color.WHITE
## The weight of each bone that moves it.
var bones: Dictionary[int, float] = {}
## How far each blend shape moves it.
var shifts := PackedVector3Array()
## The deepest cover that it can carry. It is 0 where no lip would close the gap.
var capacity := 0.0
## The normal, smoothed within its region.
var cover_normal := Vector3.UP
## The outline's offset, which moves every face at this position out by 1. Zero for no line.
var hull := Vector3.ZERO
## 1 at a crease, and 0 on a smooth surface.
var sharpness := 0.0
## 0 on the surface, and 1 to 3 down a lip.
var lip_ring := 0
## On a lip, the direction away from its region.
var outward := Vector3.ZERO
## The first vertex at the same position in the same region. All that share it rise together.
var leader := 0


func copy() -> Vertex:
	return towards(self, 0.0)


## A new vertex, a share of the way along the edge to [param other].
func towards(other: Vertex, share: float) -> Vertex:
	var result := Vertex.new()
	var rest := 1.0 - share
	result.surface = surface
	# Unlike lerp(), this gives the same middle from either end, so both sides of a seam agree.
	result.position = position * rest + other.position * share
	result.cover_normal = (cover_normal * rest + other.cover_normal * share).normalized()
	result.normal = normal.lerp(other.normal, share).normalized()
	result.uv = uv.lerp(other.uv, share)
	result.color = color.lerp(other.color, share)
	result.hull = hull.lerp(other.hull, share)
	result.sharpness = lerpf(sharpness, other.sharpness, share)
	result.outward = outward.lerp(other.outward, share)
	result.capacity = capacity
	result.leader = leader
	for bone: int in bones:
		result.bones[bone] = bones[bone] * rest
	for bone: int in other.bones:
		result.bones[bone] = result.bones.get(bone, 0.0) + other.bones[bone] * share
	for shape: int in shifts.size():
		result.shifts.append(shifts[shape].lerp(other.shifts[shape], share))
	return result
