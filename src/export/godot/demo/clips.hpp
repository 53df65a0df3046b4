#pragma once

#include "export/godot/demo/text_file.hpp"

namespace thaw::exporting::godot {

/// The walker's skeleton in Godot. No bone has a parent, and each turns about its pivot.
struct Bones {
  std::vector<std::string> names;
  std::vector<vec3> pivots;
};

/// One stride of Thaw's gait at `speed`, on the spot, as a looping Animation. The nodes are `Skeleton` and its parent,
/// whose put_down(sole, heading, left) is called at each footfall. At a speed of 0 the walker stands.
std::string strideResource(const Bones& bones, float speed);

}  // namespace thaw::exporting::godot
