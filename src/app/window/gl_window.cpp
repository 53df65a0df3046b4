#include "app/window/gl_window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <stdexcept>

#include "gl/device.hpp"

namespace thaw::app {

std::string lastGlfwError() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

GLFWwindow* createGlWindow(bool debug) {
  glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHint(GLFW_ALPHA_BITS, 0);
  for (const auto [major, minor] : gl::kVersionsToAskFor) {
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, minor);
    glfwWindowHint(GLFW_OPENGL_PROFILE, major > 1 ? GLFW_OPENGL_CORE_PROFILE : GLFW_OPENGL_ANY_PROFILE);
    GLFWwindow* window = glfwCreateWindow(640, 360, "Thaw", nullptr, nullptr);
    if (window == nullptr) continue;
    glfwMakeContextCurrent(window);
    gl::loadFunctions(glfwGetProcAddress);
    return window;
  }
  throw std::runtime_error(fmt::format("Thaw needs OpenGL 4.5, and found no driver ({})", lastGlfwError()));
}

}  // namespace thaw::app
