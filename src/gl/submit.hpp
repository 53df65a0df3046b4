#pragma once

namespace thaw::gl {

/// Lets the GPU start on the passes so far, while the CPU goes on to the next.
void submit();

}  // namespace thaw::gl
