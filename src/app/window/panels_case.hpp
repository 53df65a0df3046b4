#pragma once

#include "app/bench/case.hpp"

namespace thaw::app {

/// The cost of the window's panels, and the longest stall of an edit.
std::vector<BenchCase> panelCases();

}  // namespace thaw::app
