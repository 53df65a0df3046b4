#pragma once

#include "base/image.hpp"

namespace thaw::render {

/// The tiling texture of billows that render/clouds.glsl reads: domes, with smaller domes on them. Red is their height,
/// green and blue are its gradient, and alpha is a fibrous noise for high cloud.
const Image& puffsImage();

}  // namespace thaw::render
