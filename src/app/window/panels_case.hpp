#pragma once

#include "app/bench/case.hpp"

namespace thaw::app {

/// The cost of the window's panels, the longest stall of an edit, and an hour of play.
std::vector<BenchCase> panelCases();

}  // namespace thaw::app
