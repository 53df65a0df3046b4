#pragma once

namespace thaw::render {

#include "render/water/constants.glsl"

}  // namespace thaw::render
