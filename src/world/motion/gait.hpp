#pragma once

#include <array>
#include <functional>
#include <glm/ext/matrix_transform.hpp>
#include <vector>

#include "base/math.hpp"

namespace thaw::scene {

inline mat4 shift(vec3 by) { return glm::translate(mat4(1), by); }

/// A foot that came down, or pushed off.
struct Footfall {
  enum class Kind : std::uint8_t { Left, Right, Toe };
  Kind kind;
  vec3 at;  ///< The middle of the whole sole, on the floor; also for Toe, which comes as the foot pushes off.
  float heading;
  float running;  ///< 0 at a walk, 1 at a run.
};

/// Walks the skinned mesh of the shape "walker". A foot stays exactly where it was planted until it lifts.
class Gait {
 public:
  /// Half the length of the sole, at scale 1.
  static constexpr float kSoleHalfLength = 0.15F;

  struct Body {
    vec2 at;
    float heading;
    vec2 velocity;
    float scale;
    float stepLength = 0;  ///< At scale 1. If it is 0, the step suits the speed.
  };
  /// The height at which a sole rests.
  using Floor = std::function<float(vec2)>;

  /// Advances by `seconds`, adding the feet that came down. The first call stands the figure where `body` is.
  void step(float seconds, const Body& body, const Floor& floor, std::vector<Footfall>& footfalls);

  /// Moves the feet up by `metres` with the body, as it falls.
  void carry(float metres);
  /// Moves the feet along the floor with the body, as it skids.
  void slide(vec2 by);

  /// The mesh's joint matrices, for a mesh that is drawn with `transform`.
  [[nodiscard]] std::vector<mat4> joints(const mat4& transform) const;
  /// Both ankles, in the world.
  [[nodiscard]] std::array<vec3, 2> feet() const;

 private:
  /// The floor near a point, as a plane.
  struct Ground {
    vec3 at{0};
    vec2 slope{0};
  };
  struct Foot {
    Ground sole;  ///< Under the middle of the sole.
    float heading = 0;
    float pitch = 0;  ///< Above 0 it rocks back on its heel; below, it bends at the ball.
    bool planted = true;
    float stood = 1;  ///< Steps since it was planted.

    float swing = 0;  ///< How far through the air it is, 0 to 1.
    float clearance = 0;
    float pitchAtLift = 0;
    Ground goal;
  };
  /// The rhythm that suits a speed.
  struct Pace;

  void stand(const Floor& floor);
  void rest(float seconds, const Floor& floor);
  void roll(Foot& foot, float steps) const;
  void lift(const Pace& pace, std::vector<Footfall>& footfalls);
  void fly(int side, float steps, const Pace& pace, const Floor& floor, std::vector<Footfall>& footfalls);
  [[nodiscard]] Ground groundAt(vec2 at, const Floor& floor) const;
  [[nodiscard]] vec2 home(int side) const;
  [[nodiscard]] float homeHeading(int side) const;
  [[nodiscard]] bool atHome(int side) const;
  /// From the space of a sole at scale 1, about its middle, to the world.
  [[nodiscard]] mat4 soleToWorld(const Foot& foot, float pitch) const;
  [[nodiscard]] Foot& footOn(int side) { return feet_[static_cast<std::size_t>(side)]; }
  [[nodiscard]] const Foot& footOn(int side) const { return feet_[static_cast<std::size_t>(side)]; }

  Body body_{vec2(0), 0, vec2(0), 1};
  std::array<Foot, 2> feet_;
  bool placed_ = false;
  int next_ = 0;                ///< The side that lifts next.
  float sinceLift_ = 1;         ///< In steps.
  float sinceGroundCheck_ = 0;  ///< In seconds at rest.
  vec2 easedVelocity_{0};       ///< At scale 1. The body's carriage follows this.
  vec2 laggedVelocity_{0};
  float running_ = 0;
  float flutter_ = 0;  ///< The angle of the scarf's wave.
};

}  // namespace thaw::scene
