#pragma once

#include <cstring>
#include <istream>
#include <set>
#include <string>
#include <tuple>

#include "io/file.hpp"

namespace thaw::io::model {

/// What a quick look at a model file tells, before Assimp allocates anything.
struct Survey {
  double triangles = 0;   ///< At least this many.
  double otherBytes = 0;  ///< Those of a glTF file's buffers.
  bool broken = false;    ///< A glTF file's JSON is not strictly valid.
  /// The glTF curves with STEP keys, which Assimp 5.2 reads as linear: the clip, the node's name and the property.
  std::set<std::tuple<std::size_t, std::string, std::string>> steppedCurves;
};

/// Throws BadInput if the count is past the limit.
void checkTriangles(double count);

/// An FBX file has at least this many triangles. Throws BadInput if its version is too old.
double fbxTriangles(std::istream& file, std::uintmax_t fileBytes);

/// The same for PLY. Throws BadInput if its header cannot be right.
double plyTriangles(std::istream& file, std::uintmax_t fileBytes);

/// Whether the rest of a text has words enough for too many triangles, and is therefore worth parsing. It stays unread.
bool hasManyBlanks(std::istream& file);

/// Up to `count` bytes.
std::string readBytes(std::istream& file, std::size_t count);

/// The little-endian number at `offset`, or 0 past the end.
template <class Word = std::uint32_t>
Word wordAt(std::string_view bytes, std::size_t offset) {
  Word word = 0;
  if (offset + sizeof word <= bytes.size()) std::memcpy(&word, &bytes[offset], sizeof word);
  return word;
}

/// Throws BadInput for a file past a limit or of a kind that cannot be read. Damage is left for the importer to report.
Survey surveyFile(const Path& path);

}  // namespace thaw::io::model
