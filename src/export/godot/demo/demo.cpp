#include "export/godot/demo/demo.hpp"

#include "export/godot/demo/parts.hpp"
#include "export/godot/syntax.hpp"
#include "world/files/scene_file.hpp"

namespace thaw::exporting::godot {

void addDemo(Bundle& bundle, const params::Values& values) {
  const scene::Description description =
      scene::parseScene(embedded::find(embedded::assets(), "assets/godot/demo.json")->bytes, {}, values.table());
  scene::Scene scene(description);
  scene.setSnowDepth(std::get<float>(values.get("snow.displacement")));

  Demo demo{bundle, values, scene};
  demo.file.node("Demo", "Node3D", {});
  addLight(demo);
  addLand(demo);
  addProps(demo);
  const vec3 walker = addWalker(demo, description.preroll);

  const scene::Camera& camera = description.camera;
  mat4 view(camera.axes());
  view[3] = vec4(camera.position, 1);
  demo.file.node("Camera", "Camera3D",
                 {{"transform", transformText(view)},
                  {"fov", floatText(camera.fov)},
                  {"near", "0.1"},
                  demo.file.script("demo/following_camera.gd"),
                  {"offset", vectorText(camera.position - walker)}},
                 {{"target", "../Walker"}});
  bundle.files["demo/main.tscn"] = demo.file.asScene();
}

}  // namespace thaw::exporting::godot
