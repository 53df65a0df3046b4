#include "io/model.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/noise.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "world/motion/animator.hpp"

using namespace thaw;

namespace {

const std::string kQuadObj = "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

std::string refusal(const io::Path& path) {
  return test::messageOf<BadInput>([&] { io::readModel(path); });
}

/// A glTF of one triangle in the XY plane. Accessor 1 is the times 2 and 3, and accessor 2 two positions.
io::Path writeGltf(const test::TempFolder& folder, const std::string& rest, const std::string& vertices = "3") {
  const std::vector<float> data{0, 0, 0, 1, 0, 0, 0, 1, 0, 2, 3, 0, 0, 0, 0, 4, 0};
  folder.write("data.bin", {reinterpret_cast<const char*>(data.data()), data.size() * sizeof(float)});
  return folder.write("model.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
    "buffers": [{"uri": "data.bin", "byteLength": 68}], "bufferViews": [{"buffer": 0, "byteLength": 68}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
                                        vertices + R"(},
      {"bufferView": 0, "byteOffset": 36, "componentType": 5126, "type": "SCALAR", "count": 2},
      {"bufferView": 0, "byteOffset": 44, "componentType": 5126, "type": "VEC3", "count": 2}], )" +
                                        rest + "}");
}

/// A body on two rigid feet. Each foot is down for 60% of a cycle that covers 1 m, and barely lifts.
std::shared_ptr<io::Model> shuffler(vec3 forward, bool rootMotion) {
  auto model = std::make_shared<io::Model>();
  model->rig.nodes = {{-1, mat4(1)}, {0, mat4(1)}, {0, mat4(1)}};
  io::Clip clip{"Rig|Walk", 2};
  for (int joint = 0; joint < 3; ++joint) {
    const vec3 centre = joint == 0 ? vec3(0, 1.5F, 0) : glm::cross(forward, vec3(0, joint == 1 ? 0.2F : -0.2F, 0));
    for (const vec3 corner : {vec3(-1, 0, -1), vec3(1, 0, -1), vec3(0, 0, 1)}) {
      model->mesh.indices.push_back(static_cast<std::uint32_t>(model->mesh.vertices.size()));
      model->mesh.vertices.push_back({centre + corner * 0.05F});
      model->mesh.skin.push_back({ivec4(joint)});
    }
    model->rig.joints.push_back({static_cast<std::size_t>(joint), mat4(1)});
    io::Track track{static_cast<std::size_t>(joint), {}, {{0}, {vec4(0, 0, 0, 1)}}, {{0}, {vec4(1)}}};
    for (int key = 0; key <= 40; ++key) {
      const float time = static_cast<float>(key) / 40;
      const float phase = glm::fract(time + 0.5F * static_cast<float>(joint));
      const float swing = std::max(phase - 0.6F, 0.0F) / 0.4F;
      const vec3 foot = forward * (0.3F - phase + swing) + vec3(0, 0.1F + 0.02F * std::sin(kPi * swing), 0);
      track.position.seconds.push_back(2 * time);
      track.position.values.emplace_back(joint == 0 ? forward * (rootMotion ? time : 0) : foot, 0);
    }
    clip.tracks.push_back(track);
  }
  model->rig.clips = {{"Wave", 1}, clip};
  finishMesh(model->mesh);
  return model;
}

/// Walks a model along +Z, and checks that each foot is either still on the floor or off it.
void checkPlantedFeet(const std::shared_ptr<const io::Model>& model, std::size_t feet) {
  const float height = model->mesh.bounds.size().y;
  const float step = height / 100;
  scene::Animator animator(model, "");
  animator.step(1.0F / 60, step);
  std::vector<vec3> before = animator.feet();
  REQUIRE(before.size() == feet);
  std::vector<int> planted(feet);
  std::vector<float> highest(feet);
  float slid = 0;
  constexpr int kSteps = 400;
  for (int i = 0; i < kSteps; ++i) {
    animator.step(1.0F / 60, step);
    const std::vector<vec3> now = animator.feet();
    for (std::size_t foot = 0; foot < feet; ++foot) {
      const float lift = std::max(now[foot].y, before[foot].y) - model->mesh.bounds.min.y;
      REQUIRE(lift > -0.01F * height);
      highest[foot] = std::max(highest[foot], lift);
      if (lift > 0.005F * height) continue;
      ++planted[foot];
      slid += now[foot].z + step - before[foot].z;
    }
    before = now;
  }
  CHECK(std::ranges::min(planted) > kSteps / 4);
  CHECK(std::ranges::min(highest) > 0.06F * height);
  // A foot that rolls from heel to toe carries its middle forward a little.
  CHECK(std::abs(slid) < 0.15F * step * static_cast<float>(std::ranges::min(planted) * feet));
}

}  // namespace

TEST_CASE("An OBJ gets triangles, normals, shared vertices and progress", "[model]") {
  const test::TempFolder folder;
  std::vector<float> progress;
  const io::Model model =
      io::readModel(folder.write("QUAD.OBJ", kQuadObj), [&](float share) { progress.push_back(share); });
  CHECK(model.mesh.indices.size() == 6);
  REQUIRE(model.mesh.vertices.size() == 4);
  CHECK(model.mesh.bounds.max == vec3(2, 1, 0));
  CHECK(model.mesh.vertices[0].normal.z == Approx(1));
  CHECK(model.mesh.vertices[0].uv == vec2(0, 1));
  CHECK(model.mesh.vertices[0].color[0] == 255);
  CHECK(std::ranges::is_sorted(progress));
  CHECK(progress.back() == 1);
}

TEST_CASE("Each vertex's twin is the first one at its place", "[model]") {
  Random random(5);
  Mesh mesh;
  const auto coordinate = [&] { return std::floor(random.between(0, 12)); };
  for (int i = 0; i < 2000; ++i) mesh.vertices.push_back({{coordinate(), coordinate(), coordinate()}});
  finishMesh(mesh);
  std::vector<std::uint32_t> firsts;
  for (const Vertex& vertex : mesh.vertices) {
    const auto first = std::ranges::find(mesh.vertices, vertex.position, &Vertex::position);
    firsts.push_back(static_cast<std::uint32_t>(first - mesh.vertices.begin()));
  }
  CHECK(findTwins(mesh) == firsts);
}

TEST_CASE("A dense model keeps its crease, with one welded normal along it", "[model]") {
  constexpr int kRows = 21'000;
  std::string text = "vn 0 1 0\nvn 1 0 0\n";
  for (int row = 0; row <= kRows; ++row) text += fmt::format("v -9 0 {0}\nv 0 0 {0}\nv 0 -9 {0}\n", row);
  for (int at = 1; at < 3 * kRows; at += 3) {
    text += fmt::format("f {}//1 {}//1 {}//1 {}//1\n", at, at + 3, at + 4, at + 1);
    text += fmt::format("f {}//2 {}//2 {}//2 {}//2\n", at + 1, at + 4, at + 5, at + 2);
  }
  const test::TempFolder folder;
  const Mesh mesh = io::readModel(folder.write("edge.obj", text)).mesh;
  CHECK(mesh.indices.size() == 12 * kRows);
  CHECK(mesh.bounds.size() == vec3(9, 9, kRows));
  CHECK(std::ranges::all_of(mesh.indices, [&](std::uint32_t index) {
    const Vertex& vertex = mesh.vertices.at(index);
    const bool onCrease = vertex.position.x == 0 && vertex.position.y == 0;
    return glm::distance(vertex.weldedNormal, onCrease ? glm::normalize(vec3(1, 1, 0)) : vertex.normal) < 1e-4F;
  }));
}

TEST_CASE("A texture is found by its name, and a missing one leaves a warning and a colour", "[model]") {
  const test::TempFolder folder;
  folder.write("m.mtl", "newmtl m\nKd 1 0 0\nmap_Kd C:\\Users\\someone\\BARK.png\n");
  const io::Path path = folder.write("m.obj", "mtllib m.mtl\nusemtl m\n" + kQuadObj);
  const io::Model plain = io::readModel(path);
  REQUIRE(plain.warnings.size() == 1);
  CHECK(test::mentions(plain.warnings[0], "BARK.png"));
  CHECK(plain.mesh.vertices[0].color == std::array<std::uint8_t, 4>{255, 0, 0, 255});

  io::writePng(folder / "textures/bark.png", {{1, 1}, 4, {1, 2, 3, 255}});
  const io::Model textured = io::readModel(path);
  CHECK(textured.warnings.empty());
  REQUIRE(textured.mesh.parts[0].texture);
  CHECK(textured.mesh.parts[0].texture->values[2] == 3);
}

TEST_CASE("A PLY keeps its colours, and its corners stay sharp", "[model]") {
  const test::TempFolder folder;
  const io::Model model = io::readModel(folder.write(
      "t.ply",
      "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
      "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 4\n"
      "property list uchar int vertex_indices\nend_header\n"
      "0 0 0 200 100 0\n1 0 0 200 100 0\n0 1 0 200 100 0\n0 0 1 200 100 0\n3 0 2 1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n"));
  for (int corner = 0; corner < 3; ++corner) {
    const Vertex& vertex = model.mesh.vertices[model.mesh.indices[corner]];
    CHECK(vertex.normal.z == Approx(-1));
    CHECK(std::abs(vertex.color[1] - 100) <= 1);
  }
}

TEST_CASE("A mirrored node keeps its triangles facing out", "[model]") {
  const test::TempFolder folder;
  const io::Model model = io::readModel(writeGltf(folder, R"("nodes": [{"mesh": 0, "scale": [-1, 1, 1]}])"));
  CHECK(model.mesh.bounds.min.x == -1);
  CHECK(model.mesh.vertices[0].weldedNormal.z == Approx(1));
}

TEST_CASE("Node animation plays from its first key, with linear and STEP keys", "[model]") {
  const test::TempFolder folder;
  const bool stepped = GENERATE(false, true);
  const std::string name = GENERATE("", R"("name": "lift", )");
  const auto model =
      std::make_shared<io::Model>(io::readModel(writeGltf(folder, fmt::format(R"(
    "nodes": [{{{}"mesh": 0}}],
    "animations": [{{"name": "Rise", "samplers": [{{"input": 1, "output": 2, "interpolation": "{}"}}],
                    "channels": [{{"sampler": 0, "target": {{"node": 0, "path": "translation"}}}}]}}])",
                                                                              name, stepped ? "STEP" : "LINEAR"))));
  scene::Animator animator(model, "rise");
  animator.step(0.25F, 0);
  CHECK(io::blendJoints(animator.joints(), model->mesh.skin[0])[3].y == Approx(stepped ? 0 : 1).margin(1e-4));
  CHECK(test::mentions(test::messageOf<BadInput>([&] { scene::Animator(model, "Rize"); }), "Rise"));
}

TEST_CASE("A model that cannot be read gets one line with the file and the cause", "[model]") {
  const test::TempFolder folder;
  const auto check = [&](const io::Path& path, const std::string& cause) {
    const std::string message = refusal(path);
    INFO(message);
    CHECK(test::mentions(message, io::textFromPath(path.filename())));
    CHECK(test::mentions(message, cause));
    CHECK(!test::mentions(message, "\n"));
  };
  check(folder / "absent.glb", "");
  check(folder.write("nothing.gltf", ""), "empty");
  check(folder.write("text.glb", "this is no model"), "not a readable model");
  check(folder.write("line.obj", "v 0 0 0\nv 1 0 0\nv 1 1 1\nl 1 2\n"), "no triangles");
  check(folder.write("old.fbx", std::string("Kaydara FBX Binary  \0\x1a\0\xd4\x17\0\0", 27)), "FBX 6100");
  check(folder.write("huge.ply", "ply\nformat ascii 1.0\nelement face 10000001\nend_header\n"), "10 million");
  const std::string plyHead =
      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face 1\nproperty list uchar int "
      "vertex_indices\n";
  check(folder.write("endless.ply", plyHead + "end_header0 0\n"), "not a whole PLY");
  check(folder.write("hollow.ply", plyHead + "end_header\n0\n0\n"), "no corners");
  check(folder.write("stray.ply", plyHead + "end_header\n0\n4 0 1 2 3\n"), "not there");
  check(writeGltf(folder, R"("nodes": [{"mesh": 0}])", "30000003"), "10 million");
  std::string fan = "v 0 0 0\nf";
  for (std::size_t corner = 0; corner < io::kMaxModelTriangles + 3; ++corner) fan += " 1";
  check(folder.write("fan.obj", fan), "10 million");
  const io::Path large = folder.write("large.obj", "");
  std::filesystem::resize_file(large, (io::kMaxModelMib << 20U) + 1);
  check(large, "512");
}

TEST_CASE("A walk keeps planted feet still, whichever way it faces, with or without root motion", "[model]") {
  const vec3 forward = GENERATE(vec3(0, 0, 1), vec3(0, 0, -1), vec3(1, 0, 0));
  const auto model = shuffler(forward, GENERATE(false, true));
  CHECK(scene::Stride(*model, model->rig.clips[1]).length == Approx(1).epsilon(0.05));
  checkPlantedFeet(model, 2);
}

TEST_CASE("A model that stops travelling comes to a stand", "[model]") {
  scene::Animator animator(shuffler({0, 0, 1}, true), GENERATE("", "Walk"));
  animator.step(0.3F, 0.3F);
  animator.step(0.5F, 0);
  const std::vector<vec3> standing = animator.feet();
  animator.step(0.4F, 0);
  CHECK(animator.feet() == standing);
  for (const vec3 foot : standing) CHECK(foot.y == Approx(0).margin(1e-5));
}

TEST_CASE("Other people's models load, and their walkers plant their feet", "[model]") {
  const auto data = test::dataFolder();
  if (!data) return;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(*data / "models")) {
    if (!io::isModelFile(entry.path())) continue;
    INFO(entry.path());
    CHECK(io::readModel(entry.path()).warnings.empty());
  }
  for (const auto& [name, feet] : {std::pair("Fox.glb", 4), {"CesiumMan.glb", 2}, {"Male_Casual.fbx", 2}}) {
    INFO(name);
    checkPlantedFeet(std::make_shared<io::Model>(io::readModel(*data / "models" / name)), feet);
  }
  // A cone stands on a cube.
  const Box upright = io::readModel(*data / "models/blender_340_z_up_7400_binary.fbx").mesh.bounds;
  CHECK(upright.size().y == Approx(2 * upright.size().z));
}

TEST_CASE("A text model may start with a byte-order mark, and half a glTF is called damaged", "[io]") {
  const test::TempFolder folder;
  const std::string mark = "\xEF\xBB\xBF";
  CHECK(io::readModel(folder.write("quad.OBJ", mark + kQuadObj)).mesh.indices.size() == 6);
  const std::string gltf = io::readFile(writeGltf(folder, R"("nodes": [{"mesh": 0}])"), 1);
  CHECK(io::readModel(folder.write("marked.gltf", mark + gltf)).mesh.indices.size() == 3);
  CHECK(test::mentions(refusal(folder.write("half.gltf", gltf.substr(0, gltf.size() / 2))), "not a readable model"));
}
