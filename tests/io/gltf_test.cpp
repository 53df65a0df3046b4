// The geometry and the animation of glTF files.
#include <fmt/format.h>

#include "base/error.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"
#include "support/engine.hpp"

using namespace thaw;
using test::GltfWriter;

namespace {

/// The sum of the triangles' areas, each along its normal.
vec3 areaOf(const Mesh& mesh) {
  vec3 sum(0);
  const auto at = [&](std::size_t corner) { return mesh.vertices[mesh.indices[corner]].position; };
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    sum += glm::cross(at(i + 1) - at(i), at(i + 2) - at(i)) / 2.0F;
  return sum;
}

bool isNear(vec3 a, vec3 b) { return glm::distance(a, b) < 2e-3F; }

void checkSquare(const io::Model& model) {
  CHECK(model.warnings.empty());
  CHECK(model.mesh.indices.size() == 6);
  CHECK(isNear(areaOf(model.mesh), {0, 0, 1}));
  for (const Vertex& vertex : model.mesh.vertices) CHECK(isNear(vertex.position, vec3(vertex.uv, 0)));
}

/// The transform of a vertex at a time in the first clip.
mat4 motionAt(const io::Model& model, std::size_t vertex, float seconds) {
  return io::blendJoints(model.rig.pose({&model.rig.clips.at(0), seconds}), model.mesh.skin.at(vertex));
}

vec3 positionAt(const io::Model& model, std::size_t vertex, float seconds) {
  return transformPoint(motionAt(model, vertex, seconds), model.mesh.vertices[vertex].position);
}

template <class T>
void checkComponentType() {
  constexpr T kOne = std::numeric_limits<T>::max();
  GltfWriter file;
  file.primitive()["attributes"] = {
      {"POSITION", file.add<T>({0, 0, 0, 100, 0, 0, 0, 100, 0, 100, 100, 0}, "VEC3")},
      {"NORMAL", file.add<T>({0, kOne, 0, 0, kOne, 0, 0, kOne, 0, 0, kOne, 0}, "VEC3", true)},
      {"COLOR_0", file.add<T>({kOne, 0, 0, kOne, 0, 0, kOne, 0, 0, 0, 0, kOne}, "VEC3", true)},
      {"TEXCOORD_0", file.add<T>({0, 0, kOne, 0, 0, kOne, kOne, kOne}, "VEC2", true)}};
  file.primitive()["indices"] = file.add<std::make_unsigned_t<T>>({0, 1, 2, 2, 1, 3}, "SCALAR");
  file.set("/nodes/0/scale", "[0.01, 0.01, 0.01]");
  file.json["extensionsRequired"] = {"KHR_mesh_quantization"};
  const io::Model model = file.read();
  checkSquare(model);
  CHECK(isNear(model.mesh.vertices[0].normal, {0, 1, 0}));
  CHECK(model.mesh.vertices[3].color == std::array<std::uint8_t, 4>{0, 0, 255, 255});
}

}  // namespace

TEST_CASE("A glTF is read plain, or compressed with Draco or meshopt", "[gltf]") {
  const std::string name = GENERATE("a.glb", "a.gltf");
  checkSquare(GltfWriter().read(name));
  checkSquare(test::dracoSquare().read(name));
  checkSquare(test::meshoptSquare().read(name));
}

TEST_CASE("Accessors of every component type are read", "[gltf]") {
  checkComponentType<std::int8_t>();
  checkComponentType<std::uint8_t>();
  checkComponentType<std::int16_t>();
  checkComponentType<std::uint16_t>();
}

TEST_CASE("Interleaved and sparse accessors are read", "[gltf]") {
  GltfWriter file;
  const int view = file.addView(test::rawBytes<float>({0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 1, 1, 9, 9, 9}));
  file.json["bufferViews"][view]["byteStride"] = 20;
  nlohmann::json& accessors = file.json["accessors"];
  accessors[0]["bufferView"] = accessors[1]["bufferView"] = view;
  accessors[0]["byteOffset"] = 8;
  accessors[0]["sparse"] = {{"count", 1},
                            {"indices", {{"bufferView", file.addView("\3")}, {"componentType", 5121}}},
                            {"values", {{"bufferView", file.addView(test::rawBytes<float>({1, 1, 0}))}}}};
  checkSquare(file.read());

  // With no buffer view, the elements that are not replaced are zero.
  accessors[0].erase("bufferView");
  accessors[0]["sparse"] = {{"count", 3},
                            {"indices", {{"bufferView", file.addView("\1\2\3")}, {"componentType", 5121}}},
                            {"values", {{"bufferView", 0}, {"byteOffset", 12}}}};
  checkSquare(file.read());
}

TEST_CASE("Strips and fans become triangles that face the same way, and lines are named in a warning", "[gltf]") {
  GltfWriter file;
  file.primitive()["mode"] = 6;
  file.primitive()["indices"] = file.add<std::uint8_t>({0, 1, 3, 2}, "SCALAR");
  checkSquare(file.read());
  file.primitive()["mode"] = 5;
  file.primitive().erase("indices");
  checkSquare(file.read());
  file.set("/meshes/0/primitives/1", R"({"mode": 1, "attributes": {"POSITION": 0}})");
  CHECK(test::mentions(file.read().warnings.at(0), "lines"));
}

TEST_CASE("Only the scene's visible nodes, and the vertices that they use, give a model its size", "[gltf]") {
  GltfWriter file;
  file.primitive()["attributes"] = {
      {"POSITION", file.add<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 9, 9, 9}, "VEC3")}};
  file.set("/nodes", R"([{"mesh": 0, "children": [2, 4]}, {"mesh": 0, "translation": [5, 0, 0]},
    {"children": [3], "extensions": {"KHR_node_visibility": {"visible": false}}}, {"mesh": 0, "translation": [0, 5, 0]},
    {"mesh": 0, "translation": [0, 0, 5], "scale": [0, 0, 0]}])");
  CHECK(file.read().mesh.bounds.size() == vec3(1, 1, 0));
}

TEST_CASE("Every GPU instance is drawn, within its node", "[gltf]") {
  GltfWriter file;
  file.set("/nodes/0/translation", "[0, 10, 0]");
  file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"] = {
      {"TRANSLATION", file.add<float>({0, 0, 0, 4, 0, 0, 0, 0, 7}, "VEC3")},
      {"ROTATION", file.add<std::int8_t>({0, 0, 0, 127, 0, 0, 0, 127, 0, 127, 0, 0}, "VEC4", true)},
      {"SCALE", file.add<float>({1, 1, 1, 2, 2, 2, 1, 1, 1}, "VEC3")}};
  const Mesh mesh = file.read().mesh;
  CHECK(isNear(areaOf(mesh), {0, 0, 1 + 4 - 1}));
  CHECK(isNear(mesh.bounds.min, {-1, 10, 0}));
  CHECK(isNear(mesh.bounds.max, {6, 12, 7}));
}

TEST_CASE("Avatars of VRM 0 and VRM 1 both face +Z", "[gltf]") {
  const std::string name = GENERATE("avatar.vrm", "avatar.glb");
  // In each file the square faces the way that its version calls forwards.
  GltfWriter file;
  file.set("/extensions", R"({"VRMC_vrm": {"specVersion": "1.0"}})");
  CHECK(isNear(areaOf(file.read(name).mesh), {0, 0, 1}));
  file.set("/extensions", R"({"VRM": {"specVersion": "0.0"}})");
  file.set("/nodes/0/rotation", "[0, 1, 0, 0]");
  CHECK(isNear(areaOf(file.read(name).mesh), {0, 0, 1}));
}

TEST_CASE("Cubic keys follow their tangents", "[gltf]") {
  // y = t^3 from 0 to 2 s, which a cubic spline holds exactly. The outer tangents are unused.
  GltfWriter file;
  file.animate(0, "translation", {0, 2},
               file.add<float>({9, 9, 9, 0, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 9, 9, 9}, "VEC3"), "CUBICSPLINE");
  const io::Model model = file.read(GENERATE("a.glb", "a.gltf"));
  for (const float t : {0.0F, 0.5F, 1.0F, 1.7F, 2.0F}) CHECK(isNear(positionAt(model, 0, t), {0, t * t * t, 0}));
}

TEST_CASE("A part that is scaled to nothing at rest can grow in a clip", "[gltf]") {
  GltfWriter file;
  file.set("/nodes", R"([{"mesh": 0, "scale": [0, 0, 0]}, {"mesh": 0}])");
  file.set("/scenes/0/nodes", "[0, 1]");
  file.animate(0, "scale", {0, 1}, file.add<float>({0, 0, 0, 4, 4, 4}, "VEC3"));
  CHECK(isNear(positionAt(file.read(), 3, 0.5F), {2, 2, 0}));
}

TEST_CASE("Bones with the same name move apart, and a skinned mesh ignores its own node", "[gltf]") {
  GltfWriter file;
  file.set("/nodes",
           R"([{"name": "a", "mesh": 0, "skin": 0, "translation": [0, 0, 50]}, {"name": "a"}, {"name": "a"}])");
  file.set("/scenes/0/nodes", "[0, 1, 2]");
  file.set("/skins", R"([{"joints": [1, 2]}])");
  file.primitive()["attributes"]["JOINTS_0"] =
      file.add<std::uint8_t>({0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "VEC4");
  file.primitive()["attributes"]["JOINTS_1"] = file.add(std::vector<std::uint16_t>(16, 1), "VEC4");
  const auto weights = [&](std::uint8_t first, std::uint8_t last) {
    return file.add<std::uint8_t>({first, 0, 0, 0, first, 0, 0, 0, first, 0, 0, 0, last, 0, 0, 0}, "VEC4", true);
  };
  file.primitive()["attributes"]["WEIGHTS_0"] = weights(255, 51);
  file.primitive()["attributes"]["WEIGHTS_1"] = weights(0, 204);
  file.animate(2, "translation", {0, 1}, file.add<float>({0, 0, 0, 0, 0, 5}, "VEC3"));
  const io::Model model = file.read();
  CHECK(isNear(positionAt(model, 0, 1), {0, 0, 0}));
  CHECK(isNear(positionAt(model, 1, 1), {1, 0, 5}));
  CHECK(isNear(positionAt(model, 3, 1), {1, 1, 4}));
}

TEST_CASE("Morph targets rest at their default weights, and play", "[gltf]") {
  // One target tips the square back about its lower edge, and one widens it.
  GltfWriter file;
  file.primitive()["targets"] = {{{"POSITION", file.add<float>({0, 0, 0, 0, 0, 0, 0, 0, -1, 0, 0, -1}, "VEC3")}},
                                 {{"POSITION", file.add<float>({0, 0, 0, 2, 0, 0, 0, 0, 0, 2, 0, 0}, "VEC3")}}};
  if (GENERATE(false, true)) {
    const float half = std::sqrt(0.5F);
    file.primitive()["attributes"]["NORMAL"] = file.add<float>({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, "VEC3");
    file.primitive()["targets"][0]["NORMAL"] =
        file.add<float>({0, half, half - 1, 0, half, half - 1, 0, half, half - 1, 0, half, half - 1}, "VEC3");
  }
  file.set("/meshes/0/weights", "[0, 1]");
  CHECK(file.read().mesh.bounds.max.x == 3);
  file.set("/nodes/0", R"({"mesh": 0, "weights": [0, 0.5], "scale": [2, 2, 2]})");
  CHECK(file.read().mesh.bounds.max.x == 4);

  file.animate(0, "weights", {0, 2}, file.add<float>({0, 0, 1, 1}, "SCALAR"));
  file.animate(0, "translation", {0, 2}, file.add<float>({0, 0, 0, 0, 10, 0}, "VEC3"));
  const io::Model model = file.read(GENERATE("a.glb", "a.gltf"));
  CHECK(model.warnings.empty());
  CHECK(model.mesh.bounds.max.x == 4);
  for (const float weight : {0.0F, 0.3F, 1.0F})
    CHECK(isNear(positionAt(model, 3, 2 * weight), {2 + 4 * weight, 2 + 10 * weight, -2 * weight}));
  const vec3 normal = mat3(motionAt(model, 3, 2)) * model.mesh.vertices[3].normal;
  CHECK(isNear(glm::normalize(normal), glm::normalize(vec3(0, 1, 1))));
}

TEST_CASE("An animated morph target is drawn", "[gltf]") {
  // A red square narrows to nothing in a second.
  const test::TempFolder folder;
  GltfWriter file;
  file.set("/materials/0/pbrMetallicRoughness/baseColorFactor", "[1, 0, 0, 1]");
  file.primitive()["targets"] = {{{"POSITION", file.add<float>({0, 0, 0, -1, 0, 0, 0, 0, 0, -1, 0, 0}, "VEC3")}}};
  file.animate(0, "weights", {0, 1}, file.add<float>({0, 1}, "SCALAR"));
  const auto engine =
      test::start(fmt::format(R"({{"base": "flat", "camera": {{"position": [0, 2, 4], "target": [0, 2, 0]}},
    "objects": [{{"model": "{}", "size": 2, "position": [0, 2, 0], "animation": "Clip 1"}}]}})",
                              io::textFromPath(file.write(folder, "a.glb"))));
  const auto redWidth = [&] {
    const Image picture = engine->picture({128, 96});
    float width = 0;
    for (int x = 0; x < picture.size.x; ++x) width += picture.at(x, 48, 0) > 2 * picture.at(x, 48, 2) ? 1.0F : 0;
    return width;
  };
  const float whole = redWidth();
  REQUIRE(whole > 30);
  test::play(*engine, 0.5);
  CHECK(redWidth() == Approx(whole / 2).margin(2));
}

TEST_CASE("A buffer's file may be longer than the buffer, and named as on another system", "[gltf]") {
  const test::TempFolder folder;
  GltfWriter file;
  folder.write("my data+1.BIN", file.data + "padding");
  file.json["buffers"][0]["uri"] = GENERATE("my%20data+1.BIN", "C:\\models\\My Data+1.bin");
  checkSquare(io::readModel(folder.write("a.gltf", file.json.dump())));
}

TEST_CASE("A glTF that breaks the specification gets a message with the cause", "[gltf]") {
  const auto check = [](const std::string& pointer, const std::string& value, const std::string& cause) {
    GltfWriter file;
    file.set(pointer, value);
    const std::string message = test::messageOf<BadInput>([&] { (void)file.read(); });
    CAPTURE(pointer, message);
    CHECK(test::mentions(message, cause));
  };
  check("/accessors/0/count", "5", "past the end");
  check("/accessors/0/count", "3", "vertex that is not there");
  check("/accessors/2/count", "30000003", "10 million");
  check("/accessors/0/type", R"("VEC2")", "wrong type");
  check("/bufferViews/0/byteOffset", "18446744073709551615", "past the end");
  check("/nodes/0/children", "[0]", "own ancestor");
  check("/nodes/0/mesh", "7", "mesh 7");
  check("/buffers/0/uri", R"("gone.bin")", "gone.bin");
  check("/buffers/0/byteLength", "0", "empty");
  check("/asset/version", R"("1.0")", "too old");

  const test::TempFolder folder;
  const std::string deep =
      R"({"asset": {"version": "2.0"}, "extras": )" + std::string(300'000, '[') + std::string(300'000, ']') + "}";
  CHECK_THROWS_AS(io::readModel(folder.write("deep.gltf", deep)), BadInput);
}
