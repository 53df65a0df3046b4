#include "export/godot/demo/clips.hpp"

#include <fmt/ranges.h>

#include <glm/gtc/quaternion.hpp>

#include "export/godot/syntax.hpp"
#include "world/motion/gait.hpp"

namespace thaw::exporting::godot {
namespace {

constexpr float kGaitStep = 1.0F / 240;

/// The gait at one of its steps, relative to the body.
struct Moment {
  std::vector<mat4> joints;
  std::vector<scene::Footfall> footfalls;
};

/// Two strides, once the gait is steady, from just after a left foot has come down.
std::vector<Moment> recordStrides(float speed) {
  constexpr int kStridesToSteady = 4;
  scene::Gait gait;
  std::vector<Moment> moments;
  vec3 body(0);
  for (int strides = 0; strides < kStridesToSteady + 2;) {
    body.z += speed * kGaitStep;
    std::vector<scene::Footfall> footfalls;
    gait.step(
        kGaitStep, {xz(body), 0, {0, speed}, 1}, [](vec2) { return 0.0F; }, footfalls);
    std::erase_if(footfalls, [](const scene::Footfall& foot) { return foot.kind == scene::Footfall::Kind::Toe; });
    for (scene::Footfall& foot : footfalls) foot.at -= body;
    if (speed == 0) return {2, {gait.joints(mat4(1))}};
    if (strides >= kStridesToSteady) moments.push_back({gait.joints(scene::shift(body)), footfalls});
    strides += static_cast<int>(std::ranges::count(footfalls, scene::Footfall::Kind::Left, &scene::Footfall::kind));
  }
  return moments;
}

void addTrack(Properties& clip, std::string_view type, std::string_view path, const std::string& keys) {
  const auto isTrack = [](const auto& property) { return property.first.ends_with("/type"); };
  const std::string track = fmt::format("tracks/{}/", std::ranges::count_if(clip, isTrack));
  clip.insert(clip.end(), {{track + "type", fmt::format("\"{}\"", type)},
                           {track + "path", fmt::format("NodePath(\"{}\")", path)},
                           {track + "keys", keys}});
}

void addBoneTracks(Properties& clip, const Bones& bones, std::size_t bone, const std::vector<Moment>& moments) {
  constexpr std::size_t kStepsPerKey = 6;
  const std::size_t stride = moments.size() / 2;
  std::vector<std::string> positions;
  std::vector<std::string> rotations;
  for (std::size_t step = 0; step < stride; step += kStepsPerKey) {
    // The scarf flutters out of step, so the second stride fades into the first, which ends where the second starts.
    const float share = static_cast<float>(step) / static_cast<float>(stride);
    const mat4 joint = moments[step].joints[bone] * share + moments[step + stride].joints[bone] * (1 - share);
    const mat3 axes(glm::normalize(joint[0]), glm::normalize(joint[1]), glm::normalize(joint[2]));
    const glm::quat turn = glm::normalize(glm::quat_cast(axes));
    const float time = static_cast<float>(step) * kGaitStep;
    positions.push_back(fmt::format("{}, 1, {}", time, floatsText(transformPoint(joint, bones.pivots[bone]))));
    rotations.push_back(fmt::format("{}, 1, {}, {}, {}, {}", time, turn.x, turn.y, turn.z, turn.w));
  }
  const std::string path = "Skeleton:" + bones.names[bone];
  addTrack(clip, "position_3d", path, fmt::format("PackedFloat32Array({})", fmt::join(positions, ", ")));
  addTrack(clip, "rotation_3d", path, fmt::format("PackedFloat32Array({})", fmt::join(rotations, ", ")));
}

void addFootfallTrack(Properties& clip, const std::vector<Moment>& moments) {
  std::vector<float> times;
  std::vector<std::string> calls;
  const std::size_t stride = moments.size() / 2;
  // Both feet come down in any stretch as long as a stride. This one starts a little early, to be sure of the left.
  for (std::size_t step = stride - 2; step + 2 < 2 * stride; ++step) {
    for (const scene::Footfall& foot : moments[step].footfalls) {
      times.push_back(static_cast<float>(std::max(step, stride + 1) - stride) * kGaitStep);
      calls.push_back(fmt::format(R"({{"args": [{}, {}, {}], "method": &"put_down"}})", vectorText(foot.at),
                                  floatText(foot.heading), foot.kind == scene::Footfall::Kind::Left));
    }
  }
  addTrack(
      clip, "method", ".",
      fmt::format(R"({{"times": PackedFloat32Array({}), "transitions": PackedFloat32Array(1, 1), "values": [{}]}})",
                  fmt::join(times, ", "), fmt::join(calls, ", ")));
}

}  // namespace

std::string strideResource(const Bones& bones, float speed) {
  const std::vector<Moment> moments = recordStrides(speed);
  const float seconds = speed > 0 ? static_cast<float>(moments.size()) / 2 * kGaitStep : 1;
  Properties clip{{"length", floatText(seconds)}, {"loop_mode", "1"}};
  for (std::size_t bone = 0; bone < bones.names.size(); ++bone) addBoneTracks(clip, bones, bone, moments);
  if (speed > 0) addFootfallTrack(clip, moments);
  clip.emplace_back("metadata/speed", floatText(speed));
  return TextFile().asResource("Animation", clip);
}

}  // namespace thaw::exporting::godot
