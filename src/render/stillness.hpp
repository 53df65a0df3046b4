#pragma once

#include "world/scene/selection.hpp"

namespace thaw::render {

#include "render/motion_constants.glsl"

inline constexpr std::size_t kMostFollowed = kFirstJointNumber - 1;

/// Chooses the moving objects that TAA reprojects, and the alpha that each object writes.
///
/// A surface's alpha tells TAA how it moves: 1 if it is static, 0.5 if it sways or ripples, and 0 if its motion is
/// unknown. The first kMostFollowed moving objects write a number / 255 instead, by which TAA looks up their motion. A
/// figure has a number for each of its joints, as long as the numbers last.
class Followed {
 public:
  struct Mover {
    const scene::Object* object;
    std::size_t number;  ///< Of the object, or of its first joint.
    std::size_t joints;  ///< 0 if it is followed as a whole.
  };

  std::vector<Mover> in(const scene::Scene& scene);
  float alphaOf(const scene::Object& object, const scene::Scene& scene);

 private:
  scene::Selection moving_{[](const scene::Object& object) { return object.moves; }};
};

}  // namespace thaw::render
