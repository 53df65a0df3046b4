#pragma once

#include "world/scene/action.hpp"

namespace thaw::engine {

/// The parameters that are on their way to new values, since a `set` event gave them some seconds to get there.
class Glides {
 public:
  /// Starts the event's glides from `values`, and ends any earlier ones of its keys. Returns the values that change at
  /// once, which are all that are not numbers or colours.
  params::Overrides start(const scene::Set& set, const params::Values& values, double now);
  /// The values at a time. A glide is forgotten once it has given its last.
  params::Overrides advanceTo(double now);

  [[nodiscard]] std::size_t count() const { return glides_.size(); }
  /// Whether all that glides is the sky's or the weather's.
  [[nodiscard]] bool areOfAir() const;

 private:
  struct Glide {
    params::Value from;
    params::Value to;
    double start;
    double seconds;
  };

  std::map<std::string, Glide> glides_;
};

}  // namespace thaw::engine
