#pragma once

#include <istream>
#include <string>

#include "io/bytes.hpp"

/// Counts triangles before Assimp allocates them, so that a file past the limit is refused at once.
namespace thaw::io::model {

/// An FBX file has at least this many triangles. Throws BadInput if its version is too old.
double fbxTriangles(std::istream& file, std::uintmax_t fileBytes);

/// The same for PLY. Throws BadInput if its header cannot be right.
double plyTriangles(std::istream& file, std::uintmax_t fileBytes);

/// Whether the rest of a text file has enough words to hold too many triangles. If not, counting them is needless.
/// The file's position is left as it was.
bool hasManyBlanks(std::istream& file);

/// Up to `count` bytes.
std::string readBytes(std::istream& file, std::size_t count);

}  // namespace thaw::io::model
