#pragma once

namespace thaw::toon {
#include "effects/toon/constants.glsl"
}  // namespace thaw::toon
