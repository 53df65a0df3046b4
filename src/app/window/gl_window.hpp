#pragma once

#include <string>

struct GLFWwindow;

namespace thaw::app {

/// GLFW's words for its last error.
std::string lastGlfwError();

/// Makes a hidden window with the hints that are set, makes its context current and loads OpenGL's functions. Throws
/// std::runtime_error, naming the version found, without OpenGL 4.5.
GLFWwindow* createGlWindow(bool debug);

}  // namespace thaw::app
