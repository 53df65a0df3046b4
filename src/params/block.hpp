#pragma once

#include "params/table.hpp"

namespace thaw::gl {
class Device;
class ShaderSource;
}  // namespace thaw::gl

/// Parameters as shaders see them. "params/snow.glsl" defines `struct SnowParams`, which pure functions take as an
/// argument. "params/snow_block.glsl" adds the uniform block `snowParams`, which holds one named `snow`.
///
/// The key `snow.dirt_start` is the member `dirtStart`. Colours are linear. An image `toon.ramp` is the bool
/// `rampGiven`. A choice `snow.filter` is the int `filterChoice`, and its value `point` is `kSnowFilterPoint`.
namespace thaw::params {

/// `dirt_start` as `DirtStart`.
std::string capitalised(std::string_view words);
/// The parameter's name in its group's struct.
std::string memberName(const Spec& spec);
/// The text of "params/GROUP.glsl".
std::string structSource(const Table& table, std::string_view group);

/// Makes every group's include file available to the device's shaders.
void declareBlocks(gl::Device& device, const Table& table);
void declareBlocks(gl::ShaderSource& shaders, const Table& table);

/// One group's values in the std140 layout of its block.
std::vector<std::uint32_t> packBlock(const Values& values, std::string_view group);

/// Makes every group's block one of the device's globals.
void setGlobalBlocks(gl::Device& device, const Values& values);

}  // namespace thaw::params
