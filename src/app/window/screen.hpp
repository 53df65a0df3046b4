#pragma once

#include "base/math.hpp"

struct GLFWwindow;

/// Keeping a new window on its screen. Sizes are those of the window's content, in GLFW's screen coordinates.
namespace thaw::app {

/// The largest size at which the window, with its title bar, keeps clear of the task bar.
ivec2 roomOnScreen(GLFWwindow* window);

/// Centres a window of this size if it would stick out where the system has put it.
void moveOntoScreen(GLFWwindow* window, ivec2 size);

}  // namespace thaw::app
