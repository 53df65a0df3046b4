#pragma once

#include <string>

namespace thaw::app {

/// Readies standard output and standard error. On Windows, where Thaw has no console of its own, they go to the one
/// that it was started from.
void prepareOutput();

/// Tells the user why the program is ending: on standard error, or in a message box if that leads nowhere.
void reportFailure(const std::string& message);

}  // namespace thaw::app
