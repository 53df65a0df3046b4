#include "export/godot/demo/demo.hpp"

#include "export/godot/demo/parts.hpp"
#include "export/godot/syntax.hpp"
#include "world/files/scene_file.hpp"
#include "world/scene/weather.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::exporting::godot {

void addDemo(Bundle& bundle, const params::Values& values) {
  const scene::Description description =
      scene::parseScene(embedded::find(embedded::assets(), "assets/godot/demo.json")->bytes, {}, values.table());
  scene::Scene scene(description);
  scene.setSnowDepth(std::get<float>(values.get("snow.displacement")));
  scene.snowpack().configure({.storm = {.wind = headingVector(glm::radians(scene::Weather{values}.windDirection))}});
  scene.snowpack().open(vec2(0));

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
  demo.file.node("Keys", "Label",
                 {{"position", "Vector2(16, 12)"},
                  {"theme_override_colors/font_outline_color", "Color(0.1, 0.16, 0.3, 0.8)"},
                  {"theme_override_constants/outline_size", "5"},
                  {"text", R"("W A S D: walk    Shift: run    M: melt    G: grow")"}});
  bundle.files["demo/main.tscn"] = demo.file.asScene();
}

}  // namespace thaw::exporting::godot
