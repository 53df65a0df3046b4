#pragma once

#include <vector>

#include "world/scene/description.hpp"

namespace thaw::scene {

/// A camera that glides through the stops of a tour, and round again.
class Flight {
 public:
  /// It sets off from `from`. With no stops, it circles what that camera looks at.
  Flight(std::vector<TourStop> stops, const Camera& from);

  /// The seconds that one round takes.
  [[nodiscard]] double length() const { return length_; }
  [[nodiscard]] Camera at(double seconds) const;

 private:
  std::vector<TourStop> stops_;
  Camera from_;
  double length_ = 0;
};

}  // namespace thaw::scene
