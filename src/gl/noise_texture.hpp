#pragma once

#include "base/image.hpp"
#include "gl/texture.hpp"

namespace thaw::gl {

/// The texture that noiseAt() in common/noise.glsl reads.
Texture makeNoiseTexture();
/// Its texels.
const Image& noiseImage();

}  // namespace thaw::gl
