#pragma once

#include "render/meshes/batches.hpp"

/// The level of detail at which each chunk of props is drawn.
namespace thaw::render {

/// For a camera, or its mirror image.
MeshDraw drawFor(const Batch& batch, const Batch::Chunk& chunk, const View& view, Quality quality);

/// For a shadow map that has `texel` metres to a texel.
MeshDraw casterFor(const Batch& batch, const Batch::Chunk& chunk, float texel);

}  // namespace thaw::render
