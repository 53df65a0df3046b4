#pragma once

#include "effects/water/flow/flow.hpp"

namespace thaw::water {

/// The water that is in the air below a brink. It flies as parcels, and each gives its volume back to the flow where it
/// lands.
class Falls {
 public:
  struct Parcel {
    vec3 at;
    vec3 velocity;
    float volume;
  };

  /// Launches the flow's last spills, moves every parcel, and lands those that have come down.
  void step(Flow& flow, float seconds);
  void clear() { parcels_.clear(); }

  [[nodiscard]] std::span<const Parcel> parcels() const { return parcels_; }
  [[nodiscard]] double volume() const;

 private:
  std::vector<Parcel> parcels_;
};

}  // namespace thaw::water
