#pragma once

namespace thaw::snow {

#include "effects/snow/constants.glsl"

}  // namespace thaw::snow
