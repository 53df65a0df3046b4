#include "app/bench/case.hpp"

namespace thaw::app {

std::vector<BenchCase> toonCases() { return {}; }

}  // namespace thaw::app
