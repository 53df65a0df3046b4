#pragma once

#include <string>

namespace thaw::gl {

/// Rewrites each named uniform block of `glsl` so that its members are read once, before main() starts. Lines keep
/// their numbers. Inside a branch or a loop, llvmpipe (Mesa 22) reads a uniform lane by lane at each use, which took a
/// third of the ground shader's instructions. A GPU's compiler removes the copy.
[[nodiscard]] std::string withBlocksReadFirst(const std::string& glsl);

}  // namespace thaw::gl
