#pragma once

#include <cstddef>
#include <functional>

namespace thaw {

/// Calls `work` with each number below `count`, on all cores.
void inParallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace thaw
