#pragma once

#include <algorithm>

#include "world/scene/selection.hpp"

namespace thaw::render {

inline constexpr std::size_t kMostFollowed = 15;

/// Chooses the moving objects that TAA reprojects, and the alpha that each object writes.
///
/// A surface's alpha tells TAA how it moves: 1 if it is static, 0.5 if it sways or ripples, and 0 if its motion is
/// unknown. The first kMostFollowed moving objects write their number / 255 instead, by which TAA looks up their
/// motion.
class Followed {
 public:
  /// The followed objects, in the order of their numbers, which start at 1.
  std::span<const scene::Object* const> in(const scene::Scene& scene) {
    const std::span moving(moving_.in(scene));
    return moving.first(std::min(moving.size(), kMostFollowed));
  }

  float alphaOf(const scene::Object& object, const scene::Scene& scene) {
    if (!object.moves) return object.shape->sway > 0 ? 0.5F : 1;
    const auto followed = in(scene);
    const auto found = std::ranges::find(followed, &object);
    return found == followed.end() ? 0 : static_cast<float>(found - followed.begin() + 1) / 255;
  }

 private:
  scene::Selection moving_{[](const scene::Object& object) { return object.moves; }};
};

}  // namespace thaw::render
