#pragma once

#include "params/group.hpp"

namespace thaw::water {

struct FlowParams : params::Group {
  params::Section currentSection = section({7, "Current"});
  float friction = number("water.friction", 0.035F, {0, 0.3F},
                          "Manning's n: how much the bed holds running water back. A stony stream has about 0.04.");
  float soak = number("water.soak", 0.0001F, {0, 0.01F, "m/s"}, "How fast thin water soaks into the ground.");
  float currentRipples = number("water.current_ripples", 1, {0, 3}, "How rough running water is.");

  params::Section fallsSection = section({8, "Falls and splashes"});
  float aeration =
      number("water.aeration", 1, {0, 2},
             "How soon the water of a fall or a splash takes in air and turns white. At 0 it stays clear.");
  bool parting = flag("water.parting", true, "A fall parts round what stands in it. Off, it passes straight through.");
  float spray = number({"water.spray", "Drops and mist"}, 1, {0, 3},
                       "How many drops, and how much froth and mist, falls and splashes throw.");
  float crown = number("water.crown", 1, {0, 2}, "The height of a splash's crown and jet. At 0 it throws only drops.");
};

}  // namespace thaw::water
