#include <stdexcept>

#include "app/window.hpp"

namespace thaw::app {
// Stands in until the window is linked.
[[gnu::weak]] void runWindow(const WindowOptions& /*options*/) { throw std::runtime_error("no window yet"); }
}  // namespace thaw::app
