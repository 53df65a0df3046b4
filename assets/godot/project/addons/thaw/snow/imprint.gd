@tool
extends RefCounted
## A brush's image, which Thaw's slump.frag gives walls at the snow's natural slope.

const Constants := preload("res://addons/thaw/constants/effects/snow/constants.gd")
const SLUMP: ThawKernel = preload("res://addons/thaw/kernels/effects/snow/slump.tres")
const _TEXEL := 2.0 * Constants.IMAGE_RADIUS / Constants.BRUSH_SIDE

## How far from its centre the image presses, in metres at the radius that it is made for.
var extent := 0.0
## The centre and the half-size of what [method walls] gives.
var walls_area: Vector4

var _depths := PackedFloat32Array()
var _walls := RID()
var _walls_made_for := Vector2.ZERO


## A picture presses where it is opaque if its corner is clear, and otherwise where it differs from
## its corner: white on black and black on white both work.
func _init(picture: Texture2D) -> void:
	var image: Image = picture.get_image().duplicate()
	image.decompress()
	image.resize(Constants.BRUSH_SIDE, Constants.BRUSH_SIDE, Image.INTERPOLATE_TRILINEAR)
	image.rotate_180()
	var corner := image.get_pixel(0, 0)
	var centre := Vector2.ONE * (Constants.BRUSH_SIDE - 1) * 0.5
	for y: int in Constants.BRUSH_SIDE:
		for x: int in Constants.BRUSH_SIDE:
			var pixel := image.get_pixel(x, y)
			var ink := 1.0 if corner.a < 0.5 else absf(pixel.v - roundf(corner.v))
			_depths.append(ink * pixel.a)
			if _depths[-1] > Constants.FAINTEST_CONTACT:
				extent = maxf(extent, centre.distance_to(Vector2(x, y)) * _TEXEL)


## The strength that a wall loses for each metre out from its foot.
static func wall_slope(params: ThawSnowParams) -> float:
	var rise := tan(deg_to_rad(minf(params.wall_angle, Constants.STEEPEST_WALL_ANGLE)))
	var depth := maxf(params.displacement, Constants.LEAST_DISPLACEMENT)
	return minf(rise / depth, Constants.STEEPEST_WALL_SLOPE)


## How far beyond its rim a press changes the surface, in metres.
static func berm_reach(params: ThawSnowParams, strength: float) -> float:
	if params.berm <= 0.0:
		return Constants.BARE_RIM_REACH
	return params.berm * strength / wall_slope(params) + params.berm_width * Constants.BERM_SPREAD


## The texture that the brush reads. It is made again when the parameters need it.
func walls(gpu: ThawGpu, params: ThawSnowParams) -> RID:
	const STRENGTH := Constants.IMAGE_STRENGTH
	var slope := wall_slope(params) / STRENGTH
	var reach := 1.0 / slope + berm_reach(params, STRENGTH) + Constants.SPARE_WALL
	if Vector2(slope, reach) == _walls_made_for:
		return _walls
	_walls_made_for = Vector2(slope, reach)
	if _walls.is_valid():
		gpu.release(_walls)

	var stride := ceili(reach / _TEXEL / Constants.MOST_WALL_TEXELS)
	var texel := _TEXEL * stride
	var inner := ceili(float(Constants.BRUSH_SIDE) / stride)
	var border := ceili(reach / texel)
	var side := inner + 2 * border
	var centre := inner * texel * 0.5 - Constants.IMAGE_RADIUS
	walls_area = Vector4(centre, centre, side * texel * 0.5, side * texel * 0.5)

	const NEAREST := ThawGpu.Sampling.NEAREST
	var square := Vector2i.ONE * Constants.BRUSH_SIDE
	var contact := gpu.texture(square, RenderingDevice.DATA_FORMAT_R32_SFLOAT, NEAREST)
	var rows := gpu.texture(
		Vector2i(side, inner), RenderingDevice.DATA_FORMAT_R16G16_SFLOAT, NEAREST
	)
	_walls = gpu.texture(
		Vector2i(side, side), RenderingDevice.DATA_FORMAT_R16_SFLOAT, ThawGpu.Sampling.LINEAR
	)
	gpu.device.texture_update(contact, 0, _depths.to_byte_array())
	var both := {uLength = inner, uBorder = border, uDropPerTexel = slope * texel}
	gpu.draw(SLUMP, both.merged({uSource = contact, uStride = Vector2i(stride, stride)}), rows)
	gpu.draw(SLUMP, both.merged({uSource = rows, uStride = Vector2i.ONE, COLUMNS = 1}), _walls)
	gpu.release(contact)
	gpu.release(rows)
	return _walls
