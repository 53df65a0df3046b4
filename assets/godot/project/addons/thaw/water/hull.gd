@tool
extends RefCounted
## The oval of water that something displaces, swept along one step's motion.

var from: Vector2
var to: Vector2
## Across and along [member forward].
var half_size: Vector2
var forward := Vector2(0, 1)
## The metres of water that it pushes down at its middle.
var draft: float
