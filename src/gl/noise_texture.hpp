#pragma once

#include "gl/texture.hpp"

namespace thaw::gl {

/// The texture that noiseAt() in common/noise.glsl reads.
Texture makeNoiseTexture();

}  // namespace thaw::gl
