#pragma once

#include <set>
#include <string>
#include <tuple>

#include "io/file.hpp"

namespace thaw::io::model {

/// What a quick look at a model file tells, before Assimp allocates anything.
struct Survey {
  double triangles = 0;  ///< At least this many.
  /// The glTF curves with STEP keys, which Assimp 5.2 reads as linear: the clip, the node's name and the property.
  std::set<std::tuple<std::size_t, std::string, std::string>> steppedCurves;
};

/// Throws BadInput for a kind of file that cannot be read. Damage is left for the importer to report.
Survey surveyFile(const Path& path);

}  // namespace thaw::io::model
