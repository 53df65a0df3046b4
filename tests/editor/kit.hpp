#pragma once

#include "base/math.hpp"
#include "support/files.hpp"

/// Models such as a user drops into the window. Each function writes one file, and returns its path.
namespace thaw::test {

struct Block {
  std::string name;
  vec3 min;
  vec3 max;
};

/// An OBJ file in which each block is a part.
io::Path writeBlocks(const TempFolder& folder, const std::string& name, const std::vector<Block>& blocks);
/// A floor of 2 m by 2 m, with its origin at a corner.
io::Path writeTile(const TempFolder& folder);
/// A deck of 2.4 m by `length` along X, with a rail on each side and piers under it.
io::Path writeBridge(const TempFolder& folder, float length);
/// A figure of 1.6 m on two legs, with one clip of a walk. With no `mesh` it is a file of clips for that figure.
io::Path writeFigure(const TempFolder& folder, const std::string& name, bool mesh = true);

}  // namespace thaw::test
