#pragma once

#include <cstdint>

namespace thaw {

/// The most bytes that this process could ever hold: the least of the machine's memory and the limits set on the
/// process. Where the system does not say, there is no limit.
std::uint64_t memoryLimit();

}  // namespace thaw
