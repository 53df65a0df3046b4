#pragma once

#include <cstdint>

namespace thaw {

/// The most bytes that this process could ever hold: the least of the machine's memory and the limits set on the
/// process. Where the system does not say, there is no limit.
std::uint64_t memoryLimit();

/// The bytes that this process holds now, after it has returned what it has freed. It is 0 where the system does not
/// say.
std::uint64_t residentBytes();

}  // namespace thaw
