#pragma once

#include "base/math.hpp"

namespace thaw {

/// The brightness of a linear colour with sRGB's primaries.
inline float luminance(vec3 color) { return glm::dot(color, vec3(0.2126F, 0.7152F, 0.0722F)); }

}  // namespace thaw
