#pragma once

#include <vector>

#include "base/math.hpp"

namespace thaw::scene {

/// A path on the ground, measured by distance along it.
class Route {
 public:
  Route() = default;
  Route(std::vector<vec2> points, bool loop, bool smooth);

  [[nodiscard]] bool empty() const { return points_.empty(); }
  [[nodiscard]] double length() const { return distances_.back(); }
  /// Past its ends a route stops, or if it loops, goes round again.
  [[nodiscard]] vec2 at(double distance) const;
  /// The heading of a body of `length`, which turns smoothly through corners.
  [[nodiscard]] float heading(double distance, float length) const;

 private:
  std::vector<vec2> points_;
  std::vector<double> distances_;
  bool loop_ = false;
};

}  // namespace thaw::scene
