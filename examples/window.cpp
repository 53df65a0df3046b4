#include "window.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cstdio>
#include <glm/ext/matrix_transform.hpp>
#include <stdexcept>

#include "base/embedded.hpp"

namespace thaw::embedded {
std::span<const File> exampleShaders();
}

namespace thaw::example {
namespace {

/// Depth is reversed and there is no far plane, as gl::Device expects.
mat4 perspective(ivec2 size) {
  constexpr float kNear = 0.05F;
  const float focal = 1 / std::tan(glm::radians(40.0F) / 2);
  mat4 projection(0);
  projection[0][0] = focal * static_cast<float>(size.y) / static_cast<float>(size.x);
  projection[1][1] = focal;
  projection[2][3] = -1;
  projection[3][2] = kNear;
  return projection;
}

}  // namespace

std::optional<vec2> Ray::onGround() const {
  if (direction.y * origin.y >= 0) return {};
  return xz(origin - direction * (origin.y / direction.y));
}

Window::Window(const char* title, vec3 eye, vec3 target)
    : eye_(eye), viewFromWorld_(glm::lookAt(eye, target, vec3(0, 1, 0))) {
  if (glfwInit() == GLFW_FALSE) throw std::runtime_error("there is no display");
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_SAMPLES, 4);
  window_ = glfwCreateWindow(960, 540, title, nullptr, nullptr);
  if (window_ == nullptr) throw std::runtime_error("there is no driver for OpenGL 4.5");
  glfwMakeContextCurrent(window_);
  glfwSwapInterval(1);
  gl::loadFunctions(glfwGetProcAddress);
  device_.emplace();
  for (const embedded::File& file : embedded::exampleShaders())
    device_->shaders().add("examples" + std::string(file.path.substr(file.path.rfind('/'))), std::string(file.bytes));
}

Window::~Window() {
  device_.reset();
  glfwTerminate();
}

bool Window::nextFrame() {
  if (steppedTo_) glfwSwapBuffers(window_);
  device().check();
  glfwPollEvents();
  glfwGetFramebufferSize(window_, &size_.x, &size_.y);
  size_ = glm::max(size_, 1);

  // A slow machine runs in slow motion, rather than falling ever further behind.
  constexpr int kMostSteps = 6;
  const double last = steppedTo_.value_or(glfwGetTime());
  const double due = std::floor((glfwGetTime() - last) / kStepSeconds);
  steppedTo_ = last + due * kStepSeconds;
  steps_ = static_cast<int>(std::min<double>(due, kMostSteps));

  clipFromWorld_ = perspective(size_) * viewFromWorld_;
  struct {
    mat4 clipFromWorld;
    vec4 eyeAndSeconds;
    vec4 size;
  } const block{clipFromWorld_, {eye_, *steppedTo_}, {size_, 0, 0}};
  device().setGlobal("Camera", block);
  return glfwWindowShouldClose(window_) == GLFW_FALSE && glfwGetKey(window_, GLFW_KEY_ESCAPE) != GLFW_PRESS;
}

gl::Target Window::target() const {
  return {.clearColor = vec4(0.72F, 0.83F, 0.95F, 1), .clearDepth = true, .windowSize = size_};
}

std::optional<Ray> Window::drag() const {
  if (glfwGetMouseButton(window_, GLFW_MOUSE_BUTTON_LEFT) != GLFW_PRESS) return {};
  glm::dvec2 pointer;
  ivec2 size;
  glfwGetCursorPos(window_, &pointer.x, &pointer.y);
  glfwGetWindowSize(window_, &size.x, &size.y);
  const vec2 clip = (vec2(pointer) / vec2(glm::max(size, 1)) * 2.0F - 1.0F) * vec2(1, -1);
  return Ray{eye_, glm::normalize(vec3(glm::inverse(clipFromWorld_) * vec4(clip, 0, 1)))};
}

int run(const std::function<void()>& example) {
  try {
    example();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

}  // namespace thaw::example
