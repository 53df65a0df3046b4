#include "base/memory.hpp"

#include <algorithm>
#include <fstream>
#include <limits>

#ifdef __linux__
#include <sys/resource.h>
#include <unistd.h>
#endif
#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace thaw {

std::uint64_t memoryLimit() {
  std::uint64_t limit = std::numeric_limits<std::uint64_t>::max();
#ifdef __linux__
  limit = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    if (rlimit given{}; getrlimit(resource, &given) == 0) limit = std::min<std::uint64_t>(limit, given.rlim_cur);
  }
  if (std::uint64_t container = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> container)
    limit = std::min(limit, container);
#endif
  return limit;
}

std::uint64_t residentBytes() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
#ifdef __linux__
  if (std::uint64_t mapped = 0, resident = 0; std::ifstream("/proc/self/statm") >> mapped >> resident)
    return resident * static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
#endif
  return 0;
}

}  // namespace thaw
