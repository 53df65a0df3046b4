#pragma once

#include "world/files/file_reader.hpp"
#include "world/files/source.hpp"

namespace thaw::scene::file {

/// Reads a file's `remove`, `objects`, `edits` and `events`, which refer to each other by name and by number. `scene`
/// comes in as a copy of the base. `source` has its version and its base, and is told where everything came from.
void readObjectsAndEvents(Reader& file, Description& scene, Source& source);

}  // namespace thaw::scene::file
