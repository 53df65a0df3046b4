#pragma once

#include <cstdint>

namespace thaw::render {

/// Which half of the pixels the costly compute shaders shade. Each of the others copies its neighbour, and TAA
/// fills it in from its row and from the frames before.
enum class Checkerboard : std::uint8_t { None, Odd, Even };

}  // namespace thaw::render
