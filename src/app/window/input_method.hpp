#pragma once

#include <optional>

#include "base/math.hpp"

struct GLFWwindow;

namespace thaw::app {

/// Lets an input method, such as one for Chinese, compose text at the `caret`: the top of the text cursor, in pixels.
/// With no caret it is switched off for this window, so that it does not swallow WASD and the shortcuts.
void placeInputMethod(GLFWwindow* window, std::optional<ivec2> caret);

}  // namespace thaw::app
