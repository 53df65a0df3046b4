#pragma once

#include "params/group.hpp"

namespace thaw::water {

struct IceParams : params::Group {
  params::Section iceSection = section({0, "Ice"});
  float thickness = number("ice.thickness", 0, {0, 2, "m"},
                           "The ice on still water at the start. Changing it lays fresh ice everywhere.");
  float growth = number("ice.growth", 2.7F, {0, 10},
                        "Stefan's coefficient: the centimetres of ice after one day at one degree below zero.");
  float strength = number("ice.strength", 14, {0.1F, 200, "kg/cm²"},
                          "The load that breaks the ice, divided by the square of its thickness.");
  vec3 color = Group::color("ice.color", {0.62F, 0.87F, 0.95F}, "The tint of light that has scattered inside the ice.");
  float bubbles = number("ice.bubbles", 1, {0, 2}, "How many bubbles are frozen in.");
  float cracks = number("ice.cracks", 1, {0, 2}, "How many old cracks thick ice has. A load makes its own.");
  float frost = number("ice.frost", 1, {0, 2}, "How white the ice grows with age. At 0 it stays clear.");
};

}  // namespace thaw::water
