#pragma once

namespace thaw::water {

#include "effects/water/constants.glsl"
#include "effects/water/source_constants.glsl"

}  // namespace thaw::water
