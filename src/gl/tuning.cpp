#include "gl/tuning.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace thaw::gl {
namespace {

/// Raises glibc's thresholds for returning memory to the system. llvmpipe allocates and frees memory for each work
/// group that has a barrier. With low thresholds each time costs page faults, which can take longer than the shader.
void keepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

}  // namespace

Tuning Tuning::forRenderer(std::string_view renderer) {
  if (renderer.find("llvmpipe") == std::string_view::npos && renderer.find("softpipe") == std::string_view::npos)
    return {};
  keepFreedMemory();
  return {.software = true,
          .readBlocksFirst = true,
          .sortPixels = true,
          .blanksInCompute = false,
          .indicesPerFlush = 60'000,
          .patchesPerDraw = 8,
          .cellsPerPatch = 8,
          .marksPerFrame = 200,
          .rowPadding = 8};
}

}  // namespace thaw::gl
