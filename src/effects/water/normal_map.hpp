#pragma once

#include <array>

#include "gl/pass.hpp"

namespace thaw::water {

/// The repeating map of slopes and curvatures that scrolls over the surface: see
/// effects/water/material/normal_map.glsl.
class NormalMap {
 public:
  /// Draws it from `image`, which is a tangent-space normal map in an sRGB texture, or else as the wind's ripples.
  explicit NormalMap(gl::Device& device, const gl::Texture* image = nullptr);

  [[nodiscard]] gl::Inputs inputs() const {
    return {{"uNormalMap", parts_[0]}, {"uNormalMapBends", parts_[1]}, {"uNormalMapTwists", parts_[2]}};
  }

 private:
  std::array<gl::Texture, 3> parts_;
};

}  // namespace thaw::water
