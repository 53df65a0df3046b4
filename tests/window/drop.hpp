#pragma once

#include <string>
#include <vector>

namespace thaw::test {

/// Drops files at a point of the screen on an X window, as a file manager does: by the XDND protocol, version 5. It
/// returns once the window has taken them, and says whether it did.
bool dropFiles(const std::string& display, unsigned long window, int x, int y, const std::vector<std::string>& paths);

/// Asks an X window to close, as a window manager does for its close button.
void askToClose(const std::string& display, unsigned long window);

}  // namespace thaw::test
