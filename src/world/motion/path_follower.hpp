#pragma once

#include "world/motion/controller.hpp"
#include "world/motion/route.hpp"

namespace thaw::scene {

/// Keeps an object to its path and to its timetable.
///
/// A mark runs along the path at the scene's speed, and the object is at the mark unless something holds it back. If a
/// firm solid does, the mark waits. A character finds its way round anything else, and hurries to catch up. If it finds
/// no way, it passes through, so a path that was drawn through scenery still reaches its end.
class PathFollower {
 public:
  explicit PathFollower(const ObjectSpec& spec)
      : route_(spec.path, spec.loop, spec.smooth), speed_(spec.speed), distance_(spec.start) {}

  /// Moves the mark on by `seconds`, and returns where an object at `at` should try to go in that time.
  /// `isClear` says whether it could walk straight to a point.
  vec2 aim(vec2 at, float seconds, const std::function<bool(vec2)>& isClear);
  /// Takes in how far it got. `figure` started from `from`.
  void note(vec2 from, const Controller::Slide& slide, const Figure& figure, float seconds);

  [[nodiscard]] vec2 mark() const { return route_.at(distance_); }
  /// The heading of an object of `length`.
  [[nodiscard]] float heading(float length) const { return route_.heading(distance_, length) + veer_; }
  /// Whether it has given up going round scenery.
  [[nodiscard]] bool passesThrough() const { return passesThrough_; }

 private:
  [[nodiscard]] vec2 alongWall() const { return {wall_.value_or(vec2(0)).y, -wall_.value_or(vec2(0)).x}; }

  Route route_;
  float speed_;
  double distance_;  ///< Of the mark, along the path.
  bool behind_ = false;
  bool waiting_ = false;
  bool passesThrough_ = false;
  std::optional<vec2> wall_;  ///< The normal of the scenery that it is going round.
  float hand_ = 0;            ///< Which way round it goes, 1 or -1, or 0 until it has chosen.
  float detour_ = 0;          ///< The metres that it has tried to go while held back.
  float stuck_ = 0;           ///< The seconds for which it has hardly moved.
  float veer_ = 0;            ///< How far it is turned from the path's heading.
};

}  // namespace thaw::scene
