#include "world/terrain/cover.hpp"

#include "base/math.hpp"

namespace thaw::scene {

using glm::max;
using glm::smoothstep;
#include "common/terrain_cover.glsl"

}  // namespace thaw::scene
