#include "io/rig.hpp"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

namespace thaw::io {
namespace {

vec4 sample(const Curve& curve, float seconds, bool isRotation) {
  const auto next = static_cast<std::size_t>(std::ranges::upper_bound(curve.seconds, seconds) - curve.seconds.begin());
  if (next == 0) return curve.values.front();
  if (next == curve.values.size() || curve.interpolation == Interpolation::Step) return curve.values[next - 1];
  const float span = curve.seconds[next] - curve.seconds[next - 1];
  const float share = (seconds - curve.seconds[next - 1]) / span;
  const vec4 a = curve.values[next - 1];
  const vec4 b = curve.values[next];
  if (curve.interpolation == Interpolation::Cubic) {
    // A cubic Hermite spline, as in appendix C of the glTF specification.
    const vec4 bend = curve.tangents[2 * next - 1] * (1 - share) - curve.tangents[2 * next] * share;
    return glm::mix(a, b, share * share * (3 - 2 * share)) + bend * (span * share * (1 - share));
  }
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
    locals[track.node] =
        composeTransform(sample(track.position, moment.seconds, false), sample(track.rotation, moment.seconds, true),
                         sample(track.scale, moment.seconds, false));
  }
  return locals;
}

std::vector<mat4> inModelSpace(const Rig& rig, std::vector<mat4> locals) {
  for (std::size_t i = 0; i < locals.size(); ++i) {
    if (rig.nodes[i].parent >= 0) locals[i] = locals[rig.nodes[i].parent] * locals[i];
  }
  return locals;
}

vec3 signedScales(const mat4& transform) {
  return axisScales(transform) * vec3(glm::determinant(mat3(transform)) < 0 ? -1 : 1, 1, 1);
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

void addMorphWeights(std::vector<float>& weights, Rig::Moment moment, float share) {
  if (moment.clip == nullptr) return;
  for (const MorphTrack& track : moment.clip->morphTracks)
    weights[track.target] += share * sample(track.weight, moment.seconds, false).x;
}

/// Gives each morphed vertex's joint the motion that takes its position and its normal to where the targets put them.
void morph(const Rig& rig, const std::vector<float>& weights, std::vector<mat4>& joints) {
  auto offset = rig.morphOffsets.begin();
  for (const Rig::MorphedVertex& vertex : rig.morphedVertices) {
    vec3 position = vertex.position;
    vec3 normal = vertex.normal;
    for (std::size_t i = 0; i < vertex.offsetCount; ++i, ++offset) {
      position += offset->position * weights[offset->target];
      normal += offset->normal * weights[offset->target];
    }
    const bool turns = normal != vertex.normal && std::isnormal(glm::length(normal));
    mat4 motion = turns ? glm::mat4_cast(glm::quat(vertex.normal, glm::normalize(normal))) : mat4(1);
    motion[3] = vec4(position - mat3(motion) * vertex.position, 1);
    joints[vertex.joint] = blendJoints(joints, vertex.bones) * motion;
  }
}

}  // namespace

mat4 composeTransform(vec3 position, vec4 rotation, vec3 scale) {
  mat4 transform = glm::mat4_cast(glm::normalize(glm::quat(rotation.w, rotation.x, rotation.y, rotation.z)));
  for (int axis = 0; axis < 3; ++axis) transform[axis] *= scale[axis];
  transform[3] = vec4(position, 1);
  return transform;
}

mat3 rotationOf(const mat4& transform) {
  const vec3 scales = signedScales(transform);
  if (!std::isnormal(scales.x * scales.y * scales.z)) return mat3(1);
  return {vec3(transform[0]) / scales.x, vec3(transform[1]) / scales.y, vec3(transform[2]) / scales.z};
}

void addKey(Track& track, float seconds, const mat4& transform) {
  const glm::quat turn = glm::normalize(glm::quat_cast(rotationOf(transform)));
  for (Curve* curve : {&track.position, &track.rotation, &track.scale}) curve->seconds.push_back(seconds);
  track.position.values.emplace_back(vec3(transform[3]), 0);
  track.rotation.values.emplace_back(turn.x, turn.y, turn.z, turn.w);
  track.scale.values.emplace_back(signedScales(transform), 0);
}

std::vector<mat4> Rig::transformsAt(Moment moment) const { return inModelSpace(*this, localsAt(*this, moment)); }

std::vector<mat4> Rig::pose(Moment moment, Moment other, float share) const {
  std::vector<mat4> transforms = localsAt(*this, moment);
  if (share > 0) {
    const std::vector<mat4> others = localsAt(*this, other);
    for (std::size_t i = 0; i < nodes.size(); ++i) transforms[i] = blend(transforms[i], others[i], share);
  }
  transforms = inModelSpace(*this, std::move(transforms));
  std::vector<mat4> matrices;
  matrices.reserve(joints.size());
  for (const Joint& joint : joints) matrices.push_back(transforms[joint.node] * joint.nodeFromMesh);
  std::vector<float> weights(morphTargets);
  addMorphWeights(weights, moment, 1 - share);
  addMorphWeights(weights, other, share);
  morph(*this, weights, matrices);
  return matrices;
}

}  // namespace thaw::io
