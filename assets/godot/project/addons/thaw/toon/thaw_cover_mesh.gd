@tool
class_name ThawCoverMesh
extends RefCounted
## Makes any mesh ready to carry thick cover and a closed outline.
##
## [ThawToon] does this for each mesh when it first meets it. To spare a game that time at its
## start, save the result of [method prepare] and use it in place of the mesh.

## Where a mesh needs lips.
enum Lips {
	ALL_ROUND,  ## At every crease.
	ON_TOP,  ## At the creases of what faces up. The mesh must stand upright.
	CAPPED,  ## There, and round a snow cap that ends where a smooth surface grows too steep.
}

const Caps := preload("mesh/caps.gd")
const LipBuilder := preload("mesh/lips.gd")
const Refiner := preload("mesh/refine.gd")
const Surfaces := preload("mesh/surfaces.gd")
const Weld := preload("mesh/weld.gd")

## The metadata that marks a prepared mesh.
const MARK := &"thaw_cover_mesh"


## A copy of [param source] with the same surfaces, materials, skin and blend shapes. Its edges
## are not refined below [param shortest_edge], in its own units.
static func prepare(source: Mesh, lips: Lips, shortest_edge: float = 0.0) -> ArrayMesh:
	var mesh := Surfaces.read(source)
	mesh.upright = lips != Lips.ALL_ROUND
	Weld.weld(mesh)
	if lips == Lips.CAPPED:
		Caps.cut(mesh)
	Refiner.new(mesh).refine(shortest_edge)
	LipBuilder.add(mesh)
	var prepared := Surfaces.write(mesh, source)
	prepared.set_meta(MARK, true)
	return prepared


static func is_prepared(mesh: Mesh) -> bool:
	return mesh.has_meta(MARK)
