@tool
extends RefCounted
## One level of the snow's field: a square window of pages that moves with the target.
##
## Pages are numbered from the world's origin. Each has the slot of the atlas at its number modulo
## the window's side, so no texel is copied when the window moves.

const Constants := preload("res://addons/thaw/constants/effects/snow/constants.gd")
const SLOT := Rect2i(0, 0, Constants.PAGE_STRIDE, Constants.PAGE_STRIDE)

## The side of a texel, in metres.
var texel: float
## The level's first slot in the atlas.
var first_slot: Vector2i
## The pages that the level holds.
var window: Rect2i
## The pages that have marks, each with the field's half-lives when it was last pressed.
var marked: Dictionary[Vector2i, float] = {}


func _init(texel_size: float, slot: Vector2i, pages_a_side: int) -> void:
	texel = texel_size
	first_slot = slot
	window.size = Vector2i(pages_a_side, pages_a_side)
	window = window_round(Vector2.ZERO)


func page_metres() -> float:
	return texel * Constants.PAGE_SIDE


func window_round(point: Vector2) -> Rect2i:
	return Rect2i((point / page_metres() - window.size * 0.5).round(), window.size)


## The pages of the window whose slots show some of [param area].
func pages_under(area: Rect2) -> Rect2i:
	var first := ((area.position / texel - Vector2(2, 2)) / Constants.PAGE_SIDE).floor()
	var last := ((area.end / texel + Vector2.ONE) / Constants.PAGE_SIDE).floor()
	return window.intersection(Rect2i(first, last - first + Vector2.ONE))


## Where the page's slot starts on the ground. It repeats one texel of the page before.
func corner_of(page: Vector2i) -> Vector2:
	return Vector2(page * Constants.PAGE_SIDE - Vector2i.ONE) * texel


## Where the page's slot starts in the atlas, in texels.
func origin_of(page: Vector2i) -> Vector2i:
	var slot := Vector2i(posmod(page.x, window.size.x), posmod(page.y, window.size.y))
	return (first_slot + slot) * Constants.PAGE_STRIDE


## A part of the page's slot, as the two corners that slot_quad.glsl takes.
func quad_of(page: Vector2i, part := SLOT) -> Vector4:
	var low := origin_of(page) + part.position
	return Vector4(low.x, low.y, low.x + part.size.x, low.y + part.size.y)
