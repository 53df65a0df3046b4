#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// A short form for the grids in a scene file, which are mostly smooth or empty. Each number is the change from the
/// value before, starting from 0. A 0 is followed by how many values in a row do not change.
namespace thaw::scene::file {

/// No value may be further from 0 than this.
inline constexpr std::int32_t kLargestInRuns = 4'000'000;

/// Appends the short form of `values`.
void appendRuns(std::span<const std::int32_t> values, std::vector<std::int32_t>& runs);
/// The `count` values that `runs` stands for. Throws BadInput if it holds more or fewer, or one that is too large.
std::vector<std::int32_t> valuesOfRuns(std::span<const std::int32_t> runs, std::size_t count);

}  // namespace thaw::scene::file
