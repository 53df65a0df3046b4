#pragma once

#include "io/model.hpp"

namespace thaw::io {

/// The model with the clips of `source`, which was read from `file`, in front of its own. A clip with no name worth
/// having, such as "mixamo.com", is named after the file. Throws BadInput if the skeletons do not match.
Model withClips(const Model& model, const Model& source, const Path& file);

}  // namespace thaw::io
