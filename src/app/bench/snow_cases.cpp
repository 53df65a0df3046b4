#include "app/bench/case.hpp"
namespace thaw::app {
std::vector<BenchCase> snowCases() { return {}; }
}  // namespace thaw::app
