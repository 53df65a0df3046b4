#pragma once

namespace thaw::water {

#include "effects/water/constants.glsl"

}  // namespace thaw::water
