#pragma once

#include "effects/snow/field.hpp"

namespace thaw::render {

enum class SnowMap : std::uint8_t { Depth, Normal };

/// The marks on a terrain, seen from above: metres below the untouched surface, or the unit normal, with rows that run
/// to +Z. The map has the field's resolution, or else `mostTexels` along its longer side. Throws BadInput if that is
/// too large for an image.
FloatImage readSnowMap(gl::Device& device, snow::Field& field, const gl::Inputs& terrain, SnowMap map,
                       const Region& region, int mostTexels = INT32_MAX);

}  // namespace thaw::render
