#pragma once

#include <functional>

#include "world/scene/object.hpp"

namespace thaw::scene {

/// Calls `visit` with points all over an object's triangles, about `spacing` apart or closer, and with the area that
/// each stands for, along its outward normal. Returns their number.
std::size_t forEachSurfacePoint(const Object& object, float spacing, const std::function<void(vec3, vec3)>& visit);

}  // namespace thaw::scene
