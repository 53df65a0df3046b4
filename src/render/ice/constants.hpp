#pragma once

namespace thaw::render {

#include "render/ice/constants.glsl"

}  // namespace thaw::render
