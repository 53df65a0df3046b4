#pragma once

#include "world/scene/camera.hpp"

namespace thaw::physics {
class Solids;
}

namespace thaw::editor {

/// Keeps a following camera out of walls. The camera comes forward to see past scenery, and rises over its subject when
/// there is no room behind that. It dodges at once, and eases back.
class CameraDodge {
 public:
  /// Puts the camera back where it would be with nothing in its way. Call it once before each apply().
  void undo(scene::Camera& camera) const;
  /// `subject` is the bounds of what the camera follows.
  void apply(scene::Camera& camera, const Box& subject, const physics::Solids& solids, float seconds);

 private:
  float pulledIn_ = 0;  ///< Metres.
  float raised_ = 0;    ///< Radians.
};

}  // namespace thaw::editor
