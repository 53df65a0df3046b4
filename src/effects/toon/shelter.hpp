#pragma once

#include "effects/toon/props.hpp"
#include "render/overhead.hpp"

namespace thaw::toon {

using render::overlap;
using render::settlesPosed;
using render::Sky;

/// The space that cover crosses on its way from `direction` to `box`.
Box approachTo(const Box& box, vec3 direction);

/// Fills in the occluders, without testing every pair.
void findOccluders(std::span<Sky> skies, std::span<const scene::Object> objects);

}  // namespace thaw::toon
