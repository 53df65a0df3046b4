@tool
extends RefCounted
## A line or a stamp, as the numbers that Thaw's brush.vert unpacks.

const Constants := preload("res://addons/thaw/constants/effects/snow/constants.gd")
const Imprint := preload("imprint.gd")
const Mark := preload("mark.gd")

## What the brush does: one of the constants PRESS_LINE, PRESS_IMPRINT and SMOOTH_AWAY.
var kind: int
var imprint: Imprint
## Holds all of the ground that the mark changes.
var area: Rect2
var place: Vector4
var press: Vector4


## Presses all within [param radius] of a segment. A negative strength smooths marks away.
static func line(
	params: ThawSnowParams, from: Vector2, to: Vector2, radius: float, strength: float
) -> Mark:
	var mark := Mark.new()
	mark.kind = Constants.SMOOTH_AWAY if strength < 0.0 else Constants.PRESS_LINE
	var lip := 0.0 if strength < 0.0 else Imprint.berm_reach(params, strength)
	mark.area = Rect2(from, Vector2.ZERO).expand(to).grow(radius + lip)
	mark.place = Vector4(from.x, from.y, to.x, to.y)
	mark.press = Vector4(radius, absf(strength), Imprint.wall_slope(params), 1.0)
	return mark


## At heading 0, the top of the imprint's image points to +Z.
static func stamp(
	params: ThawSnowParams,
	shape: Imprint,
	at: Vector2,
	radius: float,
	strength: float,
	heading: float
) -> Mark:
	var scale := radius / Constants.IMAGE_RADIUS
	var lip_scale := minf(scale, 1.0)
	var slope := Imprint.wall_slope(params) / Constants.IMAGE_STRENGTH * strength / scale
	var reach := strength / slope + Imprint.berm_reach(params, strength) * lip_scale
	var mark := Mark.new()
	mark.kind = Constants.PRESS_IMPRINT
	mark.imprint = shape
	mark.area = Rect2(at, Vector2.ZERO).grow(shape.extent * scale + reach)
	mark.place = Vector4(at.x, at.y, sin(heading) / scale, cos(heading) / scale)
	mark.press = Vector4(strength, strength, slope, lip_scale)
	return mark
