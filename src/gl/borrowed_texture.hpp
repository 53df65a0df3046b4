#pragma once

#include "gl/texture.hpp"

namespace thaw::gl {

/// Replaces some texels of an RGBA8 texture that another library owns.
void uploadToBorrowed(std::uint32_t texture, Rect rect, const void* texels);

}  // namespace thaw::gl
