#include <algorithm>
#include <glm/ext/matrix_transform.hpp>

#include "world/motion/gait.hpp"
#include "world/props/rig.hpp"

namespace thaw::scene {
namespace {

using namespace rig;

constexpr vec3 kX{1, 0, 0};
constexpr vec3 kY{0, 1, 0};
constexpr vec3 kZ{0, 0, 1};
constexpr float kBone = kHip.y - kKnee.y;  ///< The thigh and the shin are equally long.
constexpr float kLeg = 1.99F * kBone;

/// Bows forwards by `angles.x`, turns left by `angles.y` and tips right by `angles.z`.
mat4 turnAbout(vec3 pivot, vec3 angles) {
  return glm::translate(glm::rotate(glm::rotate(glm::rotate(shift(pivot), angles.y, kY), angles.x, kX), angles.z, kZ),
                        -pivot);
}

/// Lays a bone that hangs from `restTop` between two points. It stretches if it must.
mat4 boneBetween(vec3 restTop, vec3 top, vec3 bottom, vec3 hingeAxis) {
  const vec3 up = (top - bottom) / kBone;
  return mat4(vec4(hingeAxis, 0), vec4(up, 0), vec4(glm::normalize(glm::cross(hingeAxis, up)), 0), vec4(top, 1)) *
         shift(-restTop);
}

/// Two-bone inverse kinematics, with the knee bending about an axis near `across`.
void solveLeg(std::vector<mat4>& joints, int side, vec3 ankle, vec3 across) {
  const auto index = static_cast<std::size_t>(side);
  const vec3 hip = transformPoint(joints[Pelvis], onSide(kHip, side));
  // The small offsets give a direction even to a leg that is folded flat or stretched out sideways.
  const vec3 down = ankle - hip - 1e-4F * kY;
  const vec3 forward = glm::normalize(glm::cross(down, across) + 1e-6F * kZ);
  const vec3 axis = glm::normalize(glm::cross(forward, down));
  const vec3 knee = hip + down / 2.0F + forward * std::sqrt(std::max(kBone * kBone - glm::dot(down, down) / 4, 0.0F));
  joints[Thigh + index] = boneBetween(onSide(kHip, side), hip, knee, axis);
  joints[Shin + index] = boneBetween(onSide(kKnee, side), knee, ankle, axis);
}

}  // namespace

mat4 Gait::soleToWorld(const Foot& foot, float pitch) const {
  const vec2 level = headingVector(foot.heading);
  const vec3 up = glm::normalize(atHeight(-foot.sole.slope, 1));
  const vec3 ahead = glm::normalize(atHeight(level, glm::dot(foot.sole.slope, level)));
  const mat4 flat = shift(foot.sole.at + kY * foot.clearance * body_.scale) *
                    mat4(mat3(glm::cross(up, ahead), up, ahead) * body_.scale);
  return flat * turnAbout(kZ * (pitch > 0 ? -kSoleHalfLength : kBall), -kX * pitch);
}

std::array<vec3, 2> Gait::feet() const {
  const auto ankle = [&](const Foot& foot) { return transformPoint(soleToWorld(foot, foot.pitch), kAnkle - kSole); };
  return {ankle(feet_[0]), ankle(feet_[1])};
}

std::vector<mat4> Gait::joints(const mat4& transform) const {
  std::vector<mat4> joints(JointCount, mat4(1));
  if (!placed_) return joints;

  // The pose is worked out relative to the body, so that the far corner of the world is as precise as its middle.
  const mat4 fromWorld(glm::inverse(mat3(transform)));
  std::array<vec3, 2> ankles{};
  vec2 airborne(0);
  for (int side = 0; side < 2; ++side) {
    const auto index = static_cast<std::size_t>(side);
    Foot foot = feet_[index];
    foot.sole.at -= vec3(transform[3]);
    const float straightened = foot.planted ? 0 : glm::smoothstep(0.0F, 0.4F, foot.swing);
    const mat4 fromMesh = shift(-onSide(kSole, side));
    joints[Boot + index] = fromWorld * soleToWorld(foot, foot.pitch) * fromMesh;
    joints[Toes + index] = fromWorld * soleToWorld(foot, std::max(foot.pitch, foot.pitch * straightened)) * fromMesh;
    ankles[index] = transformPoint(joints[Boot + index], onSide(kAnkle, side));
    airborne[side] = foot.planted ? 0 : 0.5F - 0.5F * std::cos(2 * kPi * foot.swing);
  }

  const vec2 ahead = headingVector(body_.heading);
  const auto local = [&](vec2 v) { return vec2(v.x * ahead.y - v.y * ahead.x, glm::dot(v, ahead)); };
  const vec2 velocity = glm::clamp(local(easedVelocity_), -6.0F, 6.0F);
  const vec2 surge = glm::clamp(local(easedVelocity_ - laggedVelocity_), -1.0F, 1.0F);
  const float vigour = std::min(glm::length(velocity) / 1.4F, 1.0F);
  const float stride = std::clamp((ankles[0].z - ankles[1].z) / 0.55F, -1.2F, 1.2F);  // 1 with the left foot ahead
  const float passing = airborne.x + airborne.y;
  const float sway = (airborne.y - airborne.x) * (1 - 0.6F * running_);
  const vec3 lean(0.045F * velocity.y + 0.14F * surge.y, 0, -0.16F * surge.x);

  // A walker is highest as the feet pass and a runner lowest. Then the hips sink until both feet are in reach.
  const float bob = glm::mix(-0.006F - vigour * 0.022F * (1 - passing), 0.015F - 0.07F * passing, running_);
  const mat4 hips =
      shift({0.022F * sway, bob, 0}) * turnAbout(kY * kHip.y, 0.4F * lean + vec3(0, -0.12F * stride, 0.03F * sway));
  float sink = 0;
  for (int side = 0; side < 2; ++side) {
    const vec3 leg = transformPoint(hips, onSide(kHip, side)) - ankles[static_cast<std::size_t>(side)];
    sink = std::max(sink, leg.y - std::sqrt(std::max(kLeg * kLeg - glm::dot(xz(leg), xz(leg)), 0.1F)));
  }
  joints[Pelvis] = shift(-kY * std::min(sink, 0.35F)) * hips;
  joints[Chest] = joints[Pelvis] * turnAbout(kWaist, 0.6F * lean + vec3(0, 0.26F * stride, -0.06F * sway));
  joints[Head] = joints[Chest] * turnAbout(kNeck, -0.6F * lean + vec3(0, -0.12F * stride, 0.02F * sway));
  joints[Bobble] = joints[Head] * turnAbout(kCrown, {vigour * (0.25F * passing - 0.25F), 0, 0.2F * sway});

  const float stream = 1 - std::exp(-0.5F * glm::length(laggedVelocity_));
  const auto wave = [&](float lag) { return stream * std::sin(flutter_ - lag); };
  // The scarf twists, so that its flat side shows from the side as well as from above.
  const auto twist = [&](vec3 pivot, float angle) { return turnAbout(pivot, kY * angle * stream); };
  joints[Scarf] = joints[Chest] * turnAbout(kScarfKnot, {1.3F * stream + 0.16F * wave(0), 0.3F * stream * sway, 0}) *
                  twist(kScarfKnot, 0.9F);
  joints[ScarfEnd] = joints[Scarf] *
                     turnAbout(kScarfMiddle, {0.2F * stream + 0.4F * wave(1.4F), 0, 0.35F * wave(1.9F)}) *
                     twist(kScarfMiddle, 0.7F);

  for (int side = 0; side < 2; ++side) {
    const auto index = static_cast<std::size_t>(side);
    const float back = stride * signOf(side);
    const vec3 swing(back * (0.5F + 0.25F * running_) + 0.2F * running_, 0, 0.08F * vigour * signOf(side));
    const float bend = 0.2F + vigour * (0.2F - 0.2F * back) + 1.05F * running_;
    joints[Arm + index] = joints[Chest] * turnAbout(onSide(kShoulder, side), swing);
    joints[Forearm + index] = joints[Arm + index] * turnAbout(onSide(kElbow, side), -kX * bend);
    solveLeg(joints, side, ankles[index], kX + 0.7F * vec3(joints[Boot + index][0]));
  }
  return joints;
}

}  // namespace thaw::scene
