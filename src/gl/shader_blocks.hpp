#pragma once

#include <string>

namespace thaw::gl {

/// Rewrites each uniform block of `glsl` that has an instance name, or holds one struct, so that its members are read
/// once, before main() starts. Lines keep their numbers. See Tuning::readBlocksFirst.
[[nodiscard]] std::string withBlocksReadFirst(const std::string& glsl);

}  // namespace thaw::gl
