#pragma once

#include <span>

#include "world/files/file_fields.hpp"

namespace thaw::scene::file {

/// Copies of an object, strewn over a ring or an oval around it. docs/scenes.md explains the fields.
struct Scatter {
  int count = 1;
  vec2 size{10};
  float hole = 0;
  int variants = 1;
  int clumps = 0;
  vec2 scale{1};
};

void fields(Scatter& scatter, auto& field) {
  field("count", scatter.count, Bounds{1, kMostObjects});
  field("size", scatter.size, Bounds{0, 4000});
  field("hole", scatter.hole, Bounds{0, 1});
  field("variants", scatter.variants, Bounds{1, 64});
  field("clumps", scatter.clumps, Bounds{0, 1000});
  field("scale", scatter.scale, Bounds{0.01F, 100});
}

/// The copies, which are the same each time. Those that would stand in a pond are left out.
std::vector<ObjectSpec> strew(const ObjectSpec& original, const Scatter& scatter, std::span<const WaterBody> water);

}  // namespace thaw::scene::file
