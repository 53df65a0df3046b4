#pragma once

#include <cstddef>
#include <limits>
#include <string_view>

namespace thaw::gl {

/// All that Thaw does differently on a software renderer, such as Mesa's llvmpipe. The defaults are those of a GPU.
/// docs/performance.md gives what each gains.
struct Tuning {
  static constexpr std::size_t kNoLimit = std::numeric_limits<std::size_t>::max();

  bool software = false;
  /// Inside a branch or a loop, llvmpipe reads a uniform lane by lane at each use, so compute shaders copy their
  /// uniform blocks first: see gl/shader_blocks.hpp.
  bool readBlocksFirst = false;
  /// llvmpipe runs both sides of every branch, so pixels are classified by what they show, and each class is shaded by
  /// a variant that leaves the rest out.
  bool sortPixels = false;
  /// A compute shader blanks the picture. llvmpipe is quicker to clear it as a target.
  bool blanksInCompute = true;
  /// llvmpipe transforms vertices on one core. A flush after this many indices lets the others fill triangles
  /// meanwhile.
  std::size_t indicesPerFlush = kNoLimit;
  /// llvmpipe's time for one tessellated draw grows with the square of its triangles.
  std::size_t patchesPerDraw = kNoLimit;
  /// A patch of the ground is split if it would need more cells a side than this. One level serves a whole patch, so a
  /// large one spends triangles on the level snow beside a trail. Those cost llvmpipe more than further patches do.
  float cellsPerPatch = 16;
  /// How many of the snow's marks the window redraws in each frame, roughly, after a parameter has changed their shape.
  std::size_t marksPerFrame = 4000;
  /// Texels to add to each row of an image that is read down its columns. Rows a power of two long would put a whole
  /// column in one set of the processor's cache.
  int rowPadding = 0;

  /// `renderer` is the driver's name for itself.
  static Tuning forRenderer(std::string_view renderer);
};

}  // namespace thaw::gl
