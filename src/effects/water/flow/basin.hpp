#pragma once

#include <functional>
#include <vector>

#include "base/math.hpp"

namespace thaw::water {

/// A pond, a lake or a sea, as a store of water with one level. It may be far too wide to simulate cell by cell, so the
/// current is worked out only where it enters and leaves, and the level follows from the volume.
class Basin {
 public:
  /// The heights of the bed, at points that are spread evenly over all that the basin could cover.
  struct Soundings {
    std::vector<float> beds;
    float areaOfEach = 0;
  };

  /// `sound` is called when the volume first changes. Without it the basin is a sea, whose level never changes.
  explicit Basin(float level, std::function<Soundings()> sound = {})
      : firstLevel_(level), level_(level), sound_(std::move(sound)) {}

  /// Adds cubic metres, or takes them out.
  void add(double volume);
  [[nodiscard]] float level() const { return level_; }
  /// The cubic metres that have been added in all.
  [[nodiscard]] double gained() const { return gained_; }

 private:
  void takeSoundings();

  float firstLevel_;
  float level_;
  double gained_ = 0;
  std::function<Soundings()> sound_;
  Soundings soundings_;          ///< From the deepest up.
  std::vector<double> volumes_;  ///< What the basin holds when its level is at each of those.
  double firstVolume_ = 0;
};

}  // namespace thaw::water
