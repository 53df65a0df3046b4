#pragma once

#include "effects/toon/params.hpp"
#include "gl/buffer.hpp"

namespace thaw::toon {

/// Where the cover comes from, as a wind in metres a second tilts it.
vec3 coverDirection(const Params& params, vec2 wind);

/// One set of the effect's parameters, for C++ and for shaders. shaders/effects/toon/material turns them into colour.
struct Material {
  /// `wind` is in metres a second along the ground.
  Material(const params::Values& values, vec2 wind);

  /// Whether cover lands in the same places with both.
  [[nodiscard]] bool settlesLike(const Material& other) const;

  Params params;
  vec3 direction;                     ///< Where the cover comes from, as the wind tilts it.
  gl::Buffer block{"toon material"};  ///< For the uniform block `toonParams`.
};

}  // namespace thaw::toon
