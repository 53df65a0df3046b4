#pragma once

#include <cstddef>
#include <functional>

namespace thaw {

/// Calls `work`, which must not throw, with each number below `count`. From `fewestShared` numbers on, they are shared
/// out among threads that wait for such loops. inParallel() starts its own each time, which takes longer than a loop of
/// a few microseconds does.
void onWorkers(std::size_t count, std::size_t fewestShared, const std::function<void(std::size_t)>& work);

}  // namespace thaw
