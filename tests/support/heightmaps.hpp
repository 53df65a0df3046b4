#pragma once

#include <functional>

#include "io/image.hpp"
#include "support/files.hpp"
#include "world/scene/description.hpp"

namespace thaw::test {

/// An image whose samples are a function of their place on a map of `size`.
inline FloatImage sampled(ivec2 count, vec2 size, const std::function<float(vec2)>& height) {
  FloatImage image{count, 1};
  for (int z = 0; z < count.y; ++z) {
    for (int x = 0; x < count.x; ++x) image.values.push_back(height((vec2(x, z) / vec2(count - 1) - 0.5F) * size));
  }
  return image;
}

/// The same in metres, as an EXR file.
inline scene::Heightmap heightmapOf(const TempFolder& folder, ivec2 count, vec2 size,
                                    const std::function<float(vec2)>& height) {
  io::writeExr(folder / "land.exr", sampled(count, size, height));
  return {io::textFromPath(folder / "land.exr"), size};
}

}  // namespace thaw::test
