// A model's parts, its units and its origin.
#include "io/model/hide.hpp"

#include "base/error.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"
#include "world/scene/scene.hpp"

using namespace thaw;

namespace {

/// Three unit squares along X: a body, an arm, and a sword that hangs from the arm.
std::shared_ptr<const io::Model> armedFigure() {
  test::GltfWriter file;
  file.json["meshes"].push_back(file.json["meshes"][0]);
  file.set("/meshes/1/name", R"("Blade")");
  file.set("/nodes", R"([{"name": "Body", "mesh": 0, "children": [1]},
                         {"name": "Arm", "mesh": 0, "translation": [2, 0, 0], "children": [2]},
                         {"name": "Sword", "mesh": 1, "translation": [2, 0, 0]}])");
  return std::make_shared<const io::Model>(file.read(GENERATE("figure.glb", "figure.gltf")));
}

}  // namespace

TEST_CASE("A part is hidden by the name of its node, of its mesh or of a node above it", "[hide]") {
  const auto whole = armedFigure();
  CHECK(whole->partNames == std::vector<std::string>{"Body", "Arm", "Sword", "Blade"});
  for (const auto& [name, squares] : {std::pair("Sword", 2), {"Blade", 2}, {"Arm", 1}}) {
    const auto left = io::withoutParts(whole, {name});
    CHECK(std::ssize(left->mesh.indices) == 6 * squares);
    CHECK(left->mesh.bounds.max.x == Approx(2 * squares - 1));
    CHECK(left->partNames == whole->partNames);
    CHECK(left == io::withoutParts(whole, {name}));
  }
  CHECK_THROWS_AS(io::withoutParts(whole, {"Body"}), BadInput);
}

TEST_CASE("An unknown part costs a warning that suggests the near name", "[hide]") {
  const test::TempFolder folder;
  const std::string path = io::textFromPath(
      folder.write("two.obj", "v 5 0 0\nv 6 0 0\nv 5 1 0\nv 5 9 0\no Wall\nf 1 2 3\no Tower\nf 1 2 4\n"));
  scene::Description description;
  description.terrain = scene::Landscape::None;
  description.objects = {{.model = path, .size = scene::FileSize{}, .origin = vec3(1, 0, 0), .hide = {"Tower", "wal"}}};
  const scene::Scene scene(description);
  CHECK(scene.objects()[0].bounds().min == vec3(6, 0, 0));
  CHECK(scene.objects()[0].bounds().max == vec3(7, 1, 0));
  CHECK(scene.warnings() == std::vector{path + R"(: hide: unknown part "wal"; did you mean "Wall"?)"});
}

TEST_CASE("An FBX file in centimetres keeps its size in metres", "[hide][model]") {
  const auto data = test::dataFolder();
  if (!data) return;
  // It holds Blender's default cube, which is 2 m wide.
  const io::Model model = io::readModel(*data / "models/blender_340_z_up_7400_binary.fbx");
  CHECK(model.metresPerUnit == Approx(0.01));
  CHECK(model.mesh.bounds.size().z * model.metresPerUnit > 1.99F);
  CHECK(model.mesh.bounds.size().z * model.metresPerUnit < 20);
}
