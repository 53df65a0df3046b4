#pragma once

#include "gl/texture.hpp"

namespace thaw::render {

/// The texels of a target of `size` that a box in clip space touches. An empty box gives a size of 0 or less.
inline gl::Rect texelsOf(const Box& clip, ivec2 size) {
  const auto texel = [&](vec3 point) { return (glm::clamp(vec2(point), -1.0F, 1.0F) + 1.0F) * (vec2(size) / 2.0F); };
  const ivec2 first(texel(clip.min));
  return {first, ivec2(glm::ceil(texel(clip.max))) - first};
}

}  // namespace thaw::render
