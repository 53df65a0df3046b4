@tool
extends RefCounted
## A square picture of a node's world, which is drawn on request, before the node's own viewport.

var camera := RenderingServer.camera_create()

var _viewport := RenderingServer.viewport_create()
var _compositor := RenderingServer.compositor_create()
var _effect := RenderingServer.compositor_effect_create()


## [param drawn] is called on the render thread with the picture's [RenderSceneBuffersRD], whose
## light is linear and has not been tone mapped.
func _init(host: Node3D, drawn: Callable) -> void:
	RenderingServer.compositor_effect_set_callback(
		_effect, RenderingServer.COMPOSITOR_EFFECT_CALLBACK_TYPE_POST_TRANSPARENT, _hand.bind(drawn)
	)
	RenderingServer.compositor_effect_set_enabled(_effect, true)
	RenderingServer.compositor_set_compositor_effects(_compositor, [_effect])
	RenderingServer.camera_set_compositor(camera, _compositor)
	RenderingServer.viewport_attach_camera(_viewport, camera)
	RenderingServer.viewport_set_scenario(_viewport, host.get_world_3d().scenario)
	RenderingServer.viewport_set_parent_viewport(_viewport, host.get_viewport().get_viewport_rid())
	RenderingServer.viewport_set_update_mode(_viewport, RenderingServer.VIEWPORT_UPDATE_DISABLED)
	RenderingServer.viewport_set_active(_viewport, true)


func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		for made: RID in [_viewport, camera, _compositor, _effect]:
			RenderingServer.free_rid(made)


## Draws it in the coming frame.
func request(pixels: int, layers: int, environment: Environment) -> void:
	RenderingServer.camera_set_cull_mask(camera, layers)
	RenderingServer.camera_set_environment(camera, environment.get_rid() if environment else RID())
	RenderingServer.viewport_set_size(_viewport, pixels, pixels)
	RenderingServer.viewport_set_update_mode(_viewport, RenderingServer.VIEWPORT_UPDATE_ONCE)


static func _hand(_stage: int, data: RenderData, drawn: Callable) -> void:
	if drawn.is_valid():
		drawn.call(data.get_render_scene_buffers())
