#pragma once

#include "params/table.hpp"

namespace thaw::gl {
class Device;
}

/// Parameters as shaders see them. `#include "params/snow.glsl"` declares the uniform block `snowParams`, in which
/// `snow.dirt_start` is `snow.dirtStart`. Colours are linear. A choice `snow.filter` is the index `snow.filterChoice`,
/// and an image `toon.ramp` is the bool `toon.rampGiven`.
namespace thaw::params {

/// Makes every group's include file available to the device's shaders.
void declareBlocks(gl::Device& device, const Table& table);

/// One group's values in the std140 layout of its block.
std::vector<std::uint32_t> packBlock(const Values& values, std::string_view group);

/// Publishes every group's block.
void publishBlocks(gl::Device& device, const Values& values);

}  // namespace thaw::params
