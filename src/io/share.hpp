#pragma once

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/file.hpp"

namespace thaw::io {

/// MinGW's library takes the network path //server/share for a folder on the current drive. There this throws BadInput
/// for such a path, so that no file is read from the wrong place or saved in it.
inline void checkNotShare([[maybe_unused]] const Path& path) {
#ifdef __MINGW32__
  if (const std::string text = textFromPath(path); text.starts_with("//"))
    throw BadInput(trFormat("{}: give this network folder a drive letter, and use that", text));
#endif
}

}  // namespace thaw::io
