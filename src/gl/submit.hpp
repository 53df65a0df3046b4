#pragma once

namespace thaw::gl {

/// Lets the GPU start on the passes so far, while the CPU goes on to the next.
void submit();

/// Keeps a compute pass from overwriting an image or a buffer before the draws and clears so far are done with it.
void orderStores();

}  // namespace thaw::gl
