// Clips from other files: FBX written as Mixamo writes it, on a glTF model.
#include "io/clips.hpp"

#include <fmt/ranges.h>

#include <glm/gtc/quaternion.hpp>
#include <random>

#include "base/error.hpp"
#include "engine/engine.hpp"
#include "io/writers.hpp"
#include "support/catch.hpp"
#include "world/files/assets.hpp"
#include "world/files/edits.hpp"
#include "world/files/scene_file.hpp"
#include "world/motion/animator.hpp"

using namespace thaw;

namespace {

struct BipedBone {
  std::string_view name;
  int parent;
  vec3 place;  ///< In a T-pose, in metres.
  float roll;  ///< Its own axes are the model's, turned this many degrees about Z.
};
constexpr std::array<BipedBone, 13> kBiped{{{"Hips", -1, {0, 1, 0}, 0},
                                            {"Spine", 0, {0, 1.2F, 0}, 0},
                                            {"Head", 1, {0, 1.6F, 0}, 0},
                                            {"LeftArm", 1, {0.2F, 1.45F, 0}, -90},
                                            {"LeftHand", 3, {0.7F, 1.45F, 0}, -90},
                                            {"RightArm", 1, {-0.2F, 1.45F, 0}, 90},
                                            {"RightHand", 5, {-0.7F, 1.45F, 0}, 90},
                                            {"LeftUpLeg", 0, {0.15F, 0.95F, 0}, 180},
                                            {"LeftLeg", 7, {0.15F, 0.5F, 0}, 180},
                                            {"LeftFoot", 8, {0.15F, 0.05F, 0}, 180},
                                            {"RightUpLeg", 0, {-0.15F, 0.95F, 0}, 180},
                                            {"RightLeg", 10, {-0.15F, 0.5F, 0}, 180},
                                            {"RightFoot", 11, {-0.15F, 0.05F, 0}, 180}}};
constexpr float kHipSwing = 25;
constexpr int kWalkKeys = 30;

/// Degrees about the bone's own X, in a walk of one second.
float walkAngle(std::size_t bone, float seconds) {
  const std::string_view name = kBiped[bone].name;
  const float phase = 2 * kPi * seconds + (name.starts_with("Left") ? 0 : kPi);
  const float hip = kHipSwing * std::sin(phase);
  const float knee = -50 * std::max(std::cos(phase), 0.0F);
  if (name.ends_with("UpLeg") || name.ends_with("Arm")) return hip;
  return name.ends_with("Leg") ? knee : name.ends_with("Foot") ? -hip - knee : 0;
}

mat4 turnAbout(vec3 axis, float degrees) { return glm::mat4_cast(glm::angleAxis(glm::radians(degrees), axis)); }

mat4 restOf(int bone) {
  if (bone < 0) return mat4(1);
  mat4 rest = turnAbout({0, 0, 1}, kBiped[bone].roll);
  rest[3] = vec4(kBiped[bone].place, 1);
  return rest;
}
mat4 localRestOf(int bone) { return glm::inverse(restOf(kBiped[bone].parent)) * restOf(bone); }

/// Where the walk puts a bone, by forward kinematics.
mat4 walking(int bone, float seconds) {
  if (bone < 0) return mat4(1);
  return walking(kBiped[bone].parent, seconds) * localRestOf(bone) * turnAbout({1, 0, 0}, walkAngle(bone, seconds));
}

/// The walk with no mesh, in centimetres, with pre-rotations. Its hips travel `metres`. At rest its left thigh is
/// raised by `restingHip` degrees.
std::string walkFbx(std::string_view prefix, float metres, float restingHip = 0) {
  constexpr std::int64_t kTicksPerSecond = 46'186'158'000;
  std::string objects = "AnimationStack: 1, \"AnimStack::mixamo.com\", \"\" {\n}\n";
  objects += "AnimationLayer: 2, \"AnimLayer::Layer0\", \"\" {\n}\n";
  std::string links = "C: \"OO\",2,1\n";
  int nextId = 1000;
  const auto animate = [&](int bone, std::string_view property, const std::function<vec3(float)>& valueAt) {
    const int node = nextId++;
    objects += fmt::format("AnimationCurveNode: {}, \"AnimCurveNode::{}\", \"\" {{\n}}\n", node, property[0]);
    links += fmt::format("C: \"OO\",{0},2\nC: \"OP\",{0},{1},\"Lcl {2}\"\n", node, 100 + bone, property);
    for (int axis = 0; axis < 3; ++axis) {
      std::vector<std::int64_t> ticks;
      std::vector<float> values;
      for (int key = 0; key <= kWalkKeys; ++key) {
        ticks.push_back(kTicksPerSecond * key / kWalkKeys);
        values.push_back(valueAt(static_cast<float>(key) / kWalkKeys)[axis]);
      }
      objects += fmt::format(
          "AnimationCurve: {0}, \"AnimCurve::\", \"\" {{\nKeyTime: *{1} {{\na: {2}\n}}\nKeyValueFloat: *{1} {{\na: "
          "{3:.5f}\n}}\n}}\n",
          nextId, ticks.size(), fmt::join(ticks, ","), fmt::join(values, ","));
      links += fmt::format("C: \"OP\",{},{},\"d|{}\"\n", nextId++, node, "XYZ"[axis]);
    }
  };
  for (int bone = 0; bone < std::ssize(kBiped); ++bone) {
    const int parent = kBiped[bone].parent;
    const vec3 offset = 100.0F * vec3(localRestOf(bone)[3]);
    objects += fmt::format(
        "Model: {}, \"Model::{}{}\", \"LimbNode\" {{\nProperties70: {{\nP: "
        "\"PreRotation\",\"Vector3D\",\"Vector\",\"\","
        "0,0,{}\nP: \"Lcl Translation\",\"Lcl Translation\",\"\",\"A\",{:.4f},{:.4f},{:.4f}\n"
        "P: \"Lcl Rotation\",\"Lcl Rotation\",\"\",\"A\",{},0,0\n}}\n}}\n",
        100 + bone, prefix, kBiped[bone].name, kBiped[bone].roll - (parent < 0 ? 0 : kBiped[parent].roll), offset.x,
        offset.y, offset.z, kBiped[bone].name == "LeftUpLeg" ? restingHip : 0);
    links += fmt::format("C: \"OO\",{},{}\n", 100 + bone, parent < 0 ? 0 : 100 + parent);
    animate(bone, "Rotation", [&](float seconds) { return vec3(walkAngle(bone, seconds), 0, 0); });
    if (parent < 0)
      animate(bone, "Translation", [&](float seconds) { return offset + vec3(0, 0, 100 * metres * seconds); });
  }
  return "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"
         "P: \"UnitScaleFactor\",\"double\",\"Number\",\"\",1\n}\n}\nObjects: {\n" +
         objects + "}\nConnections: {\n" + links + "}\n";
}

/// A skinned model with no clips: a small box at each bone.
struct BipedModel {
  std::string prefix = "mixamorig:";
  float size = 1;
  float armDrop = 0;      ///< Degrees below a T-pose.
  unsigned axesSeed = 0;  ///< Above 0, its bones have random axes.

  [[nodiscard]] io::Path write(const test::TempFolder& folder) const {
    std::mt19937 random(axesSeed);
    std::normal_distribution<float> normal;
    test::GltfWriter file;
    std::vector<mat4> posed;
    std::vector<mat4> binds;
    std::vector<float> inverses;
    std::vector<float> positions;
    std::vector<float> weights;
    std::vector<std::uint8_t> joints;
    std::vector<std::uint8_t> indices;
    for (int bone = 0; bone < std::ssize(kBiped); ++bone) {
      const int parent = kBiped[bone].parent;
      const float drop = kBiped[bone].name.ends_with("Arm") ? armDrop * kBiped[bone].roll / 90 : 0;
      posed.push_back((parent < 0 ? mat4(1) : posed[parent]) * localRestOf(bone) * turnAbout({0, 0, 1}, drop));
      const vec4 axes =
          axesSeed > 0 ? vec4{normal(random), normal(random), normal(random), normal(random)} : vec4(0, 0, 0, 1);
      mat4& bind = binds.emplace_back(posed[bone] * io::composeTransform(vec3(0), axes, vec3(1)));
      bind[3] = vec4(vec3(bind[3]) * size, 1);
      const mat4 local = (parent < 0 ? mat4(1) : glm::inverse(binds[parent])) * bind;
      const mat4 inverse = glm::inverse(bind);
      for (int i = 0; i < 16; ++i) {
        inverses.push_back(inverse[i / 4][i % 4]);
        file.json["nodes"][bone + 1]["matrix"].push_back(local[i / 4][i % 4]);
      }
      file.json["nodes"][bone + 1]["name"] = prefix + std::string(kBiped[bone].name);
      if (parent >= 0) file.json["nodes"][parent + 1]["children"].push_back(bone + 1);
      file.json["skins"][0]["joints"].push_back(bone + 1);
      for (const int corner : {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6}) indices.push_back(8 * bone + corner);
      for (int corner = 0; corner < 8; ++corner) {
        const vec3 at = vec3(bind[3]) + (vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 0.5F) * 0.1F * size;
        positions.insert(positions.end(), {at.x, at.y, at.z});
        joints.insert(joints.end(), {static_cast<std::uint8_t>(bone), 0, 0, 0});
        weights.insert(weights.end(), {1, 0, 0, 0});
      }
    }
    file.primitive() = {{"attributes",
                         {{"POSITION", file.add(positions, "VEC3")},
                          {"JOINTS_0", file.add(joints, "VEC4")},
                          {"WEIGHTS_0", file.add(weights, "VEC4")}}},
                        {"indices", file.add(indices, "SCALAR")}};
    file.json["skins"][0]["inverseBindMatrices"] = file.add(inverses, "MAT4");
    file.set("/nodes/0/skin", "0");
    file.set("/scenes/0/nodes", "[0, 1]");
    return file.write(folder, "hero.glb");
  }
};

/// The farthest that any bone of the model's first clip is from where the walk puts it, in the biped's metres.
float worstMiss(const io::Model& model, const BipedModel& made, float metres) {
  float worst = 0;
  for (const float seconds : {0.0F, 0.2F, 0.5F, 0.9F}) {
    const std::vector<mat4> nodes = model.rig.transformsAt({&model.rig.clips.at(0), seconds});
    for (int bone = 0; bone < std::ssize(kBiped); ++bone) {
      const auto node = std::ranges::find(model.rig.names, made.prefix + std::string(kBiped[bone].name));
      const vec3 wanted = vec3(walking(bone, seconds)[3]) + vec3(0, 0, metres * seconds);
      worst = std::max(worst, glm::distance(vec3(nodes.at(node - model.rig.names.begin())[3]) / made.size, wanted));
    }
  }
  return worst;
}

scene::Description heroScene(const test::TempFolder& folder, std::string_view fields) {
  return scene::parseScene(fmt::format(R"({{"base": "studio", "objects": [{{"model": "hero.glb", {}}}]}})", fields),
                           folder.path(), engine::parameters());
}

}  // namespace

TEST_CASE("A clip from another file puts each bone where its own skeleton does", "[model][clips]") {
  const test::TempFolder folder;
  const auto [made, prefix, metres, restingHip] = GENERATE(table<BipedModel, std::string, float, float>({
      {{}, "mixamorig:", 0, 0},
      {{.prefix = "mixamorig1_", .size = 40}, "mixamorig:", 1.5F, 0},
      {{.prefix = "", .size = 0.3F, .axesSeed = 1}, "mixamorig7:", 1.5F, 0},
      {{.prefix = "mixamorig", .armDrop = 50, .axesSeed = 2}, "Bip01 ", 0, 0},
      {{.prefix = "Rig|", .size = 2, .armDrop = 50}, "", 0, 40},
  }));
  CAPTURE(made.prefix, prefix);
  const io::Path walk = folder.write("Walking.fbx", walkFbx(prefix, metres, restingHip));
  const io::Model plain = io::readModel(made.write(folder));
  CHECK(plain.mesh.skin.empty());
  const io::Model model = io::withClips(plain, io::readClips(walk), walk);
  REQUIRE(scene::clipNames(model) == std::vector<std::string_view>{"Walking"});
  CHECK(model.rig.clips[0].seconds == Approx(1));
  CHECK(worstMiss(model, made, metres) < 0.002F);
  // A straight leg of 0.9 m sweeps the ground twice in a cycle.
  CHECK(scene::Stride(model, model.rig.clips[0]).length / made.size ==
        Approx(4 * 0.9F * std::sin(glm::radians(kHipSwing))).epsilon(0.25));
}

TEST_CASE("A model with added clips walks in a scene, and one for another skeleton changes nothing", "[model][clips]") {
  const test::TempFolder folder;
  const io::Path hero = BipedModel().write(folder);
  const io::Path walk = folder.write("Walking.fbx", walkFbx("mixamorig:", 1.5F));
  scene::Scene running(heroScene(folder, R"("clips": ["Walking.fbx"], "path": [[0, 0], [9, 0]])"));
  const auto poseAfter = [&](float seconds) {
    scene::Contacts contacts;
    running.step(seconds, contacts);
    running.pose();
    return running.objects().back().joints;
  };
  const std::vector<mat4> first = poseAfter(0.1F);
  CHECK(first != poseAfter(0.2F));

  test::GltfWriter tail;
  tail.set("/nodes/0/name", R"("Tail")");
  tail.animate(0, "translation", {0, 1}, tail.add<float>({0, 0, 0, 1, 0, 0}, "VEC3"));
  scene::ObjectSpec spec = running.objects().back().spec;
  const auto model = running.objects().back().model;
  spec.clips.push_back(io::textFromPath(tail.write(folder, "wag.glb")));
  const std::string message = test::messageOf<BadInput>([&] { running.put(spec, running.objects().back().id); });
  for (const char* part : {"wag.glb", "another skeleton", "Tail", "mixamorig:Hips"})
    CHECK(test::mentions(message, part));
  CHECK(running.objects().back().model == model);

  CHECK(test::mentions(test::messageOf<BadInput>([&] { running.put({.shape = "box", .clips = spec.clips}); }),
                       "skeleton"));
  CHECK(test::mentions(test::messageOf<BadInput>([&] { io::readClips(hero); }), "no clips"));
  CHECK(test::mentions(test::messageOf<BadInput>([&] { io::readModel(walk); }), "only clips"));
  CHECK(io::readModelOrClips(walk).mesh.indices.empty());
}

TEST_CASE("A missing clip file costs only its clips, and a scene saved elsewhere still finds them", "[model][clips]") {
  const test::TempFolder folder;
  static_cast<void>(BipedModel().write(folder));
  folder.write("walk.fbx", walkFbx("mixamorig:", 0));
  const scene::Description opened = heroScene(folder, R"("clips": ["wave.fbx", "walk.fbx"], "animation": "wave")");
  const std::set<scene::Asset> missing = scene::missingAssetsOf(opened, engine::parameters());
  REQUIRE(missing.size() == 1);
  const scene::Scene running(scene::withoutAssets(opened, missing));
  CHECK(scene::clipNames(*running.objects().back().model) == std::vector<std::string_view>{"walk"});
  CHECK(scene::withAssetsBack(running.objects().back().spec, opened.objects.back(), missing) == opened.objects.back());

  const std::string moved = scene::editedText(opened, {}, folder / "elsewhere", engine::parameters());
  CHECK(scene::parseScene(moved, folder / "elsewhere", engine::parameters()).objects == opened.objects);
}

TEST_CASE("Other people's models take their own clips as if from another file", "[model][clips]") {
  const auto data = test::dataFolder();
  if (!data) return;
  const io::Path file = *data / "models" / GENERATE("Fox.glb", "Rogue.glb", "Male_Casual.fbx", "Robot.fbx");
  INFO(file);
  const io::Model own = io::readModel(file);
  const io::Model both = io::withClips(own, io::readClips(file), file);
  REQUIRE(both.rig.clips.size() == 2 * own.rig.clips.size());
  const std::vector<std::uint32_t> vertices = scene::spreadOver(own.mesh.vertices.size(), 100);
  float worst = 0;
  for (std::size_t clip = 0; clip < own.rig.clips.size(); ++clip) {
    const auto pointsOf = [&](const io::Model& model) {
      const io::Clip& played = model.rig.clips[clip];
      return scene::posedPoints(model.mesh, model.rig.pose({&played, 0.4F * played.seconds}), vertices);
    };
    const std::vector<vec3> wanted = pointsOf(own);
    const std::vector<vec3> got = pointsOf(both);
    for (std::size_t i = 0; i < got.size(); ++i) worst = std::max(worst, glm::distance(got[i], wanted[i]));
  }
  CHECK(worst < 0.02F * glm::length(own.mesh.bounds.size()));
}
