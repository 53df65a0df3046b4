#pragma once

#include "params/group.hpp"

namespace thaw::water {

struct FlowParams : params::Group {
  params::Section currentSection = section({7, "Current"});
  float friction = number("water.friction", 0.035F, {0, 0.3F},
                          "Manning's n: how much the bed holds running water back. A stony stream has about 0.04.");
  float soak = number("water.soak", 0.0001F, {0, 0.01F, "m/s"}, "How fast thin water soaks into the ground.");
};

}  // namespace thaw::water
