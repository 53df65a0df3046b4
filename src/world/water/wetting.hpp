#pragma once

#include "world/scene/scene.hpp"

namespace thaw::scene {

/// Wets the objects that go into water or stand in a fall, and lets them dry.
class Wetting {
 public:
  /// `moving` holds indices into `objects`, which are the scene's. Those that a fall strikes are shaken in `contacts`,
  /// so that they lose their cover.
  void step(const Scene& scene, std::span<Object> objects, std::span<const std::size_t> moving, float seconds,
            Contacts& contacts);

 private:
  /// Wets an object up to `height` above its underside.
  void soak(Object& object, float height, float amount);

  std::vector<std::uint32_t> wet_;  ///< The ids of the objects that have yet to dry.
};

}  // namespace thaw::scene
