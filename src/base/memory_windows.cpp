#include <windows.h>

#include "base/memory.hpp"

// This header needs <windows.h> before it.
#include <psapi.h>

namespace thaw {

std::uint64_t memoryLimit() {
  MEMORYSTATUSEX status{.dwLength = sizeof status};
  return GlobalMemoryStatusEx(&status) ? status.ullTotalPhys : UINT64_MAX;
}

std::uint64_t residentBytes() {
  PROCESS_MEMORY_COUNTERS counters{};
  GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters.WorkingSetSize;
}

}  // namespace thaw
