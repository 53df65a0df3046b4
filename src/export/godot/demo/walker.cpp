#include <fmt/ranges.h>

#include <array>

#include "export/godot/demo/clips.hpp"
#include "export/godot/demo/parts.hpp"
#include "export/godot/syntax.hpp"
#include "world/motion/gait.hpp"
#include "world/motion/route.hpp"
#include "world/props/rig.hpp"
#include "world/snow/snowpack.hpp"

namespace thaw::exporting::godot {
namespace {

/// In the order of scene::rig::Joint.
Bones walkerBones() {
  using namespace scene::rig;
  Bones bones{{"Pelvis", "Chest", "Head", "Bobble", "Scarf", "ScarfEnd"},
              {{0, kHip.y, 0}, kWaist, kNeck, kCrown, kScarfKnot, kScarfMiddle}};
  constexpr std::array<std::pair<const char*, vec3>, 6> kLimbs{
      {{"Thigh", kHip}, {"Shin", kKnee}, {"Boot", kAnkle}, {"Toes", kSole}, {"Arm", kShoulder}, {"Forearm", kElbow}}};
  for (const auto& [name, pivot] : kLimbs) {
    for (int side = 0; side < 2; ++side) {
      bones.names.push_back(fmt::format("{}{}", side == 0 ? "Left" : "Right", name));
      bones.pivots.push_back(onSide(pivot, side));
    }
  }
  return bones;
}

void addRoute(TextFile& file, const scene::Route& route) {
  constexpr int kPoints = 96;
  std::vector<std::string> points;
  points.reserve(kPoints);
  for (int i = 0; i < kPoints; ++i)
    points.push_back("0, 0, 0, 0, 0, 0, " + floatsText(atHeight(route.at(route.length() * i / kPoints), 0)));
  const std::string data = fmt::format(R"({{"points": PackedVector3Array({}), "tilts": PackedFloat32Array({})}})",
                                       fmt::join(points, ", "), fmt::join(std::array<int, kPoints>{}, ", "));
  file.node("Route", "Path3D", {{"curve", file.internal("Curve3D", {{"_data", data}, {"closed", "true"}})}});
}

void addSkeleton(Demo& demo, const scene::Object& walker, const Bones& bones) {
  Properties rests;
  for (std::size_t i = 0; i < bones.names.size(); ++i) {
    const std::string bone = fmt::format("bones/{}/", i);
    rests.insert(rests.end(), {{bone + "name", '"' + bones.names[i] + '"'},
                               {bone + "rest", transformText(scene::shift(bones.pivots[i]))},
                               {bone + "position", vectorText(bones.pivots[i])}});
  }
  TextFile& file = demo.file;
  file.node("Walker/Skeleton", "Skeleton3D", rests);
  file.node("Walker/Skeleton/Mesh", "MeshInstance3D",
            {{"mesh", addMesh(demo, walker, SeenFrom::Nearby)}, {"skeleton", "NodePath(\"..\")"}});
  for (const std::string_view shin : {"LeftShin", "RightShin"}) {
    const std::string path = fmt::format("Walker/Skeleton/{}", shin);
    file.node(path, "BoneAttachment3D", {{"bone_name", fmt::format("\"{}\"", shin)}});
    file.node(path + "/Stirrer", "Node3D",
              {file.script("addons/thaw/water/thaw_stirrer.gd"),
               {"size", vectorText(vec3(0.17F, 0.8F, 0.17F))},
               {"wading", "true"}});
  }
}

void addClips(Demo& demo, const Bones& bones, float walkingSpeed) {
  constexpr float kRunningSpeed = 3;
  std::vector<std::string> clips;
  for (const auto& [name, speed] : {std::pair("stand", 0.0F), {"walk", walkingSpeed}, {"run", kRunningSpeed}}) {
    const std::string path = fmt::format("demo/clips/{}.tres", name);
    demo.bundle.files[path] = strideResource(bones, speed);
    clips.push_back(fmt::format("&\"{}\": {}", name, demo.file.external("Animation", path)));
  }
  const std::string library =
      demo.file.internal("AnimationLibrary", {{"_data", fmt::format("{{{}}}", fmt::join(clips, ", "))}});
  demo.file.node("Walker/Clips", "AnimationPlayer", {{"libraries", fmt::format("{{&\"\": {}}}", library)}});
}

}  // namespace

vec3 addWalker(Demo& demo, float seconds) {
  TextFile& file = demo.file;
  const scene::Object& walker = *demo.scene.character();
  const scene::ObjectSpec& spec = walker.spec;
  const scene::Route route(spec.path, spec.loop, spec.smooth);
  addRoute(file, route);

  const float walked = spec.speed * seconds;
  const vec2 at = route.at(spec.start + walked);
  const vec3 position = atHeight(at, demo.scene.snowpack().columnAt(at).top);
  file.node("Walker", "CharacterBody3D",
            {{"position", vectorText(position)},
             {"rotation", vectorText(vec3(0, route.heading(spec.start + walked, walker.sides().z), 0))},
             {"axis_lock_linear_y", "true"},
             {"motion_mode", "1"},  // Floating: its script sets it on the ground.
             file.script("demo/walker.gd"),
             {"walked_already", floatText(walked)}},
            {{"ground", "../Ground"}, {"route", "../Route"}});
  file.node("Walker/Collision", "CollisionShape3D",
            {{"position", "Vector3(0, 0.75, 0)"},
             {"shape", file.internal("CylinderShape3D", {{"radius", "0.25"}, {"height", "1.4"}})}});
  const Bones bones = walkerBones();
  addSkeleton(demo, walker, bones);
  addClips(demo, bones, spec.speed);
  addToon(demo, "Walker", walker, SeenFrom::Nearby);
  constexpr const char* kManualMode = "3";
  file.node("Walker/Prints", "Node3D", {file.script("addons/thaw/snow/thaw_snow_marker.gd"), {"mode", kManualMode}});
  return position;
}

}  // namespace thaw::exporting::godot
