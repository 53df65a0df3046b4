#include "io/clips/retarget.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <glm/gtc/quaternion.hpp>
#include <set>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/clips/bone_names.hpp"

namespace thaw::io {
namespace {

vec3 originOf(const mat4& transform) { return transform[3]; }

/// The inverse of a transform's axes. One that is scaled to nothing is taken to be unscaled.
mat3 inverseAxes(const mat4& transform) {
  return std::isnormal(glm::determinant(mat3(transform))) ? glm::inverse(mat3(transform)) : mat3(1);
}

/// The nodes that some clip moves, by a track of their own or of a node above them.
std::vector<bool> movedNodes(const Rig& rig) {
  std::vector<bool> moved(rig.nodes.size());
  for (const Clip& clip : rig.clips) {
    for (const Track& track : clip.tracks) moved[track.node] = true;
  }
  for (std::size_t node = 0; node < moved.size(); ++node) {
    if (rig.nodes[node].parent >= 0 && moved[rig.nodes[node].parent]) moved[node] = true;
  }
  return moved;
}

/// A few of the nodes' names, for a message.
std::string someNames(const Rig& rig, const std::set<std::size_t>& nodes) {
  constexpr std::size_t kShown = 3;
  std::vector<std::string> names;
  for (const std::size_t node : nodes) {
    if (names.size() < kShown && !rig.names[node].empty()) names.push_back(fmt::format("{:.40}", rig.names[node]));
  }
  return names.empty() ? tr("with no names") : trFormat("such as {}", fmt::join(names, ", "));
}

/// The rotation nearest to `start` that best takes the first direction of each pair to the second (Müller et al.,
/// "A Robust Method to Extract the Rotational Part of Deformations", 2016). One pair gives a swing with no twist.
mat3 bestTurn(const std::vector<std::pair<vec3, vec3>>& pairs, mat3 start) {
  constexpr int kIterations = 24;
  mat3 turn = start;
  for (int i = 0; i < kIterations; ++i) {
    vec3 torque(0);
    for (const auto& [from, to] : pairs) torque += glm::cross(turn * from, to) / static_cast<float>(pairs.size());
    const float angle = glm::length(torque);
    if (angle < 1e-6F) break;
    turn = glm::mat3_cast(glm::angleAxis(angle, torque / angle)) * turn;
  }
  return turn;
}

}  // namespace

Retargeter::Retargeter(const Rig& source, const Rig& target)
    : source_(source), target_(target), sourceRest_(source.transformsAt({})), targetRest_(target.transformsAt({})) {
  findBones();
  measureScale();
  alignRestPoses();
  lift_ = lowestLimb(targetRest_) - lowestLimb(follow(sourceRest_).globals);
}

void Retargeter::findBones() {
  const std::vector<bool> moved = movedNodes(source_);
  std::set<std::size_t> unmatchedInSource;
  for (std::size_t node = 0; node < source_.names.size(); ++node) {
    if (moved[node] && !isHelperNode(source_.names[node])) unmatchedInSource.insert(node);
  }
  std::set<std::size_t> unmatchedInTarget;
  for (const Rig::Joint& joint : target_.joints) unmatchedInTarget.insert(joint.node);

  const std::vector<std::optional<std::size_t>> twins = matchBones(target_, source_);
  std::vector<std::optional<std::size_t>> nearestBone(target_.nodes.size());
  for (std::size_t node = 0; node < twins.size(); ++node) {
    if (target_.nodes[node].parent >= 0) nearestBone[node] = nearestBone[target_.nodes[node].parent];
    const std::optional<std::size_t> twin = twins[node];
    if (!twin || !moved[*twin]) continue;
    Bone bone{node, *twin, nearestBone[node]};
    if (bone.parent) {
      bone.offset = originOf(targetRest_[node]) - originOf(targetRest_[bones_[*bone.parent].node]);
      bone.twinOffset = originOf(sourceRest_[*twin]) - originOf(sourceRest_[bones_[*bone.parent].twin]);
    }
    nearestBone[node] = bones_.size();
    bones_.push_back(bone);
    unmatchedInSource.erase(*twin);
    unmatchedInTarget.erase(node);
  }
  // One skeleton may have fingers, a face or a cloak that the other lacks, but most of the smaller one must match.
  if (bones_.size() > std::min(unmatchedInSource.size(), unmatchedInTarget.size())) return;
  throw BadInput(trFormat(
      "its clips are for another skeleton: the model has {} of the {} bones that they move. They move bones {}, and "
      "the model has bones {}",
      bones_.size(), bones_.size() + unmatchedInSource.size(), someNames(source_, unmatchedInSource),
      someNames(target_, unmatchedInTarget)));
}

/// The legs set how far a body moves, so this is the median ratio of the bones in the lower half of the skeleton.
void Retargeter::measureScale() {
  std::vector<std::pair<float, float>> heightsAndRatios;
  for (const Bone& bone : bones_) {
    const float ratio = glm::length(bone.offset) / glm::length(bone.twinOffset);
    if (std::isnormal(ratio)) heightsAndRatios.emplace_back(originOf(targetRest_[bone.node]).y, ratio);
  }
  if (heightsAndRatios.empty()) return;
  // Fingers are most of a skeleton's bones, so "lower half" is by height and not by count.
  const auto [lowest, highest] = std::ranges::minmax(heightsAndRatios);
  std::vector<float> ratios;
  for (const auto& [height, ratio] : heightsAndRatios) {
    if (height <= (lowest.first + highest.first) / 2) ratios.push_back(ratio);
  }
  std::ranges::sort(ratios);
  if (!ratios.empty()) scale_ = ratios[ratios.size() / 2];
}

/// Whether the bones point the same way in their parents' own axes, but not in the model's space. That is one skeleton
/// saved in two poses.
bool Retargeter::sharesAxesButNotPose() const {
  const float sameWay = std::cos(glm::radians(12.0F));
  constexpr float kMostOddShare = 0.2F;
  float count = 0;
  float otherAxes = 0;
  float otherPose = 0;
  for (const Bone& bone : bones_) {
    if (!bone.parent || !std::isnormal(glm::length(bone.offset) * glm::length(bone.twinOffset))) continue;
    const Bone& parent = bones_[*bone.parent];
    const vec3 own = glm::normalize(bone.offset);
    const vec3 twin = glm::normalize(bone.twinOffset);
    ++count;
    if (glm::dot(own, twin) < sameWay) ++otherPose;
    if (glm::dot(own * rotationOf(targetRest_[parent.node]), twin * rotationOf(sourceRest_[parent.twin])) < sameWay)
      ++otherAxes;
  }
  return otherAxes <= kMostOddShare * count && otherPose > otherAxes;
}

/// Turns each bone to point at its children as its twin does, which for example raises the arms of an A-pose to a T.
/// Where the skeletons share their axes, those give the twist of each bone too.
void Retargeter::alignRestPoses() {
  constexpr float kAnkleHeight = 0.1F;  // As a share of the skeleton's.
  constexpr float kMostTwist = glm::radians(60.0F);
  std::vector<std::vector<std::pair<vec3, vec3>>> towardsChildren(bones_.size());
  for (const Bone& bone : bones_) {
    if (bone.parent && std::isnormal(glm::length(bone.offset) * glm::length(bone.twinOffset)))
      towardsChildren[*bone.parent].emplace_back(glm::normalize(bone.offset), glm::normalize(bone.twinOffset));
  }
  Box own;
  Box twins;
  for (const Bone& bone : bones_) {
    own.add(originOf(targetRest_[bone.node]));
    twins.add(originOf(sourceRest_[bone.twin]));
  }
  const auto isOnFloor = [](const mat4& rest, const Box& skeleton) {
    return originOf(rest).y <= skeleton.min.y + kAnkleHeight * skeleton.size().y;
  };
  const bool sharesAxes = sharesAxesButNotPose();
  for (std::size_t i = 0; i < bones_.size(); ++i) {
    Bone& bone = bones_[i];
    // Two feet that rest on the floor are both flat, whichever way their bones point.
    if (!isOnFloor(targetRest_[bone.node], own) || !isOnFloor(sourceRest_[bone.twin], twins))
      bone.turn = bestTurn(towardsChildren[i], bone.parent ? bones_[*bone.parent].turn : mat3(1));
    // Axes that disagree with that by far were rolled by a rigger, and tell nothing of the pose.
    const mat3 byAxes = rotationOf(sourceRest_[bone.twin]) * glm::transpose(rotationOf(targetRest_[bone.node]));
    const float halfCosine = std::abs(glm::dot(glm::quat_cast(byAxes), glm::quat_cast(bone.turn)));
    if (sharesAxes && halfCosine > std::cos(kMostTwist / 2)) bone.turn = byAxes;
  }
}

/// The top two levels are left out, as they may hold a root that stays on the floor in any pose.
float Retargeter::lowestLimb(const std::vector<mat4>& globals) const {
  Box limbs;
  for (const Bone& bone : bones_) {
    if (bone.parent && bones_[*bone.parent].parent) limbs.add(originOf(globals[bone.node]));
  }
  return limbs.empty() ? 0 : limbs.min.y;
}

Retargeter::Pose Retargeter::follow(const std::vector<mat4>& source) const {
  const auto motionOf = [&](const Bone& bone) { return mat3(source[bone.twin]) * inverseAxes(sourceRest_[bone.twin]); };
  Pose pose;
  auto bone = bones_.begin();
  for (std::size_t node = 0; node < target_.nodes.size(); ++node) {
    const int parent = target_.nodes[node].parent;
    const mat4 above = parent < 0 ? mat4(1) : pose.globals[parent];
    mat4 local = target_.nodes[node].rest;
    if (bone != bones_.end() && bone->node == node) {
      // A bone moves by as much as its twin has left the place where the bone above would carry it.
      vec3 carried = originOf(sourceRest_[bone->twin]) - vec3(0, lift_ / scale_, 0);
      if (const std::optional<std::size_t> index = bone->parent)
        carried = originOf(source[bones_[*index].twin]) + motionOf(bones_[*index]) * bone->twinOffset;
      const mat3 toLocal = inverseAxes(above);
      const vec3 position = originOf(local) + toLocal * (originOf(source[bone->twin]) - carried) * scale_;
      local = mat4(toLocal * motionOf(*bone) * bone->turn * mat3(targetRest_[node]));
      local[3] = vec4(position, 1);
      ++bone;
    }
    pose.locals.push_back(local);
    pose.globals.push_back(above * local);
  }
  return pose;
}

Clip Retargeter::carried(const Clip& clip) const {
  constexpr float kKeysPerSecond = 30;
  constexpr float kMostSpans = 10'000;
  float spans = std::max(std::round(clip.seconds * kKeysPerSecond), 1.0F);
  for (const Track& track : clip.tracks) spans = std::max(spans, static_cast<float>(track.rotation.seconds.size() - 1));
  spans = std::min(spans, kMostSpans);

  Clip result{clip.name, clip.seconds};
  for (const Bone& bone : bones_) result.tracks.push_back({bone.node});
  for (int key = 0; key <= static_cast<int>(spans); ++key) {
    const float seconds = clip.seconds * static_cast<float>(key) / spans;
    const Pose pose = follow(source_.transformsAt({&clip, seconds}));
    for (Track& track : result.tracks) {
      if (!std::isfinite(glm::length(pose.globals[track.node] * vec4(1))))
        throw BadInput(tr("a clip has no finite pose"));
      addKey(track, seconds, pose.locals[track.node]);
    }
  }
  return result;
}

}  // namespace thaw::io
