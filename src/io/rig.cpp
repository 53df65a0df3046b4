#include "io/rig.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace thaw::io {
namespace {

vec4 sample(const Curve& curve, float seconds, bool isRotation) {
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(curve.seconds, seconds) - curve.seconds.begin());
  if (next == 0) return curve.values.front();
  if (next == curve.values.size() || curve.stepped) return curve.values[next - 1];
  const float share = (seconds - curve.seconds[next - 1]) / (curve.seconds[next] - curve.seconds[next - 1]);
  const vec4 a = curve.values[next - 1];
  const vec4 b = curve.values[next];
  if (!isRotation) return glm::mix(a, b, share);
  const glm::quat turn = glm::slerp(glm::quat(a.w, a.x, a.y, a.z), glm::quat(b.w, b.x, b.y, b.z), share);
  return {turn.x, turn.y, turn.z, turn.w};
}

std::vector<mat4> localsAt(const Rig& rig, Rig::Moment moment) {
  std::vector<mat4> locals;
  locals.reserve(rig.nodes.size());
  for (const Rig::Node& node : rig.nodes) locals.push_back(node.rest);
  if (moment.clip == nullptr) return locals;
  for (const Track& track : moment.clip->tracks) {
    const vec4 turn = sample(track.rotation, moment.seconds, true);
    const vec4 scale = sample(track.scale, moment.seconds, false);
    mat4& local = locals[track.node];
    local = glm::mat4_cast(glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z)));
    for (int axis = 0; axis < 3; ++axis) local[axis] *= scale[axis];
    local[3] = vec4(vec3(sample(track.position, moment.seconds, false)), 1);
  }
  return locals;
}

/// Mixes two transforms, keeping the lengths of their axes so that limbs do not shrink on the way.
mat4 blend(const mat4& a, const mat4& b, float share) {
  mat4 mixed = a * (1 - share) + b * share;
  for (int axis = 0; axis < 3; ++axis) {
    mixed[axis] *=
        glm::mix(glm::length(a[axis]), glm::length(b[axis]), share) / std::max(glm::length(mixed[axis]), 1e-20F);
  }
  return mixed;
}

}  // namespace

std::vector<mat4> Rig::pose(Moment moment, Moment other, float share) const {
  std::vector<mat4> transforms = localsAt(*this, moment);
  if (share > 0) {
    const std::vector<mat4> others = localsAt(*this, other);
    for (std::size_t i = 0; i < nodes.size(); ++i) transforms[i] = blend(transforms[i], others[i], share);
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    if (nodes[i].parent >= 0) transforms[i] = transforms[nodes[i].parent] * transforms[i];
  }
  std::vector<mat4> matrices;
  matrices.reserve(joints.size());
  for (const Joint& joint : joints) matrices.push_back(transforms[joint.node] * joint.nodeFromMesh);
  return matrices;
}

}  // namespace thaw::io
