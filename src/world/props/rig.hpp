#pragma once

#include "base/math.hpp"

/// The walker's skeleton at rest, shared by its mesh and its gait. Limbs are given for the left side, which is +X.
namespace thaw::scene::rig {

/// A limb's joint is followed by its twin on the right.
enum Joint : std::uint8_t {
  Pelvis,
  Chest,
  Head,
  Bobble,
  Scarf,
  ScarfEnd,
  Thigh,
  Shin = Thigh + 2,
  Boot = Shin + 2,
  Toes = Boot + 2,
  Arm = Toes + 2,
  Forearm = Arm + 2,
  JointCount = Forearm + 2
};

inline constexpr vec3 kHip{0.095F, 0.72F, 0};
inline constexpr vec3 kKnee{0.095F, 0.425F, 0};
inline constexpr vec3 kAnkle{0.095F, 0.13F, 0};
inline constexpr vec3 kSole{0.095F, 0, 0.06F};  ///< Its middle.
inline constexpr float kBall = 0.06F;           ///< The sole bends this far ahead of its middle.
inline constexpr vec3 kWaist{0, 0.78F, 0};
inline constexpr vec3 kNeck{0, 1.08F, 0};
inline constexpr vec3 kCrown{0, 1.35F, -0.02F};
inline constexpr vec3 kShoulder{0.165F, 1.0F, 0};
inline constexpr vec3 kElbow{0.245F, 0.83F, 0};
inline constexpr vec3 kHand{0.287F, 0.63F, 0.014F};
inline constexpr vec3 kScarfKnot{0.05F, 1.08F, -0.15F};
inline constexpr vec3 kScarfMiddle{0.07F, 0.89F, -0.205F};

/// Side 0 is the left and 1 the right.
inline float signOf(int side) { return side == 0 ? 1.0F : -1.0F; }
inline vec3 onSide(vec3 left, int side) { return {left.x * signOf(side), left.y, left.z}; }

}  // namespace thaw::scene::rig
