#pragma once

#include "effects/toon/batches.hpp"

/// How finely each chunk of props is drawn.
namespace thaw::toon {

/// For a camera, or its mirror image.
Draw drawFor(const Batch& batch, const Batch::Chunk& chunk, const render::View& view, render::Quality quality);

/// For a shadow map that has `texel` metres to a texel.
Draw casterFor(const Batch& batch, const Batch::Chunk& chunk, float texel);

}  // namespace thaw::toon
