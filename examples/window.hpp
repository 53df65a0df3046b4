#pragma once

#include <functional>
#include <optional>

#include "gl/pass.hpp"

struct GLFWwindow;

namespace thaw::example {

/// A half-line from the eye. Its direction has length 1.
struct Ray {
  vec3 origin;
  vec3 direction;

  /// World X and Z where it meets the plane y = 0, if it does.
  [[nodiscard]] std::optional<vec2> onGround() const;
};

/// A window with a fixed camera. The files of examples/shaders are shaders of its device, as "examples/NAME".
class Window {
 public:
  /// Throws std::runtime_error if there is no display, or no OpenGL 4.5.
  Window(const char* title, vec3 eye, vec3 target);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  gl::Device& device() { return *device_; }

  /// Shows the last frame and starts the next, with the camera in the global block of examples/shaders/scene.glsl.
  /// False once the user has closed the window or pressed Escape.
  bool nextFrame();
  /// The window as the target of a pass, with its colour and depth cleared.
  [[nodiscard]] gl::Target target() const;
  /// How many steps of kStepSeconds have come due since the last frame.
  [[nodiscard]] int steps() const { return steps_; }
  /// The ray under the pointer, while the left button is down.
  [[nodiscard]] std::optional<Ray> drag() const;

  static constexpr float kStepSeconds = 1.0F / 60;

 private:
  GLFWwindow* window_ = nullptr;
  std::optional<gl::Device> device_;
  vec3 eye_;
  mat4 viewFromWorld_;
  mat4 clipFromWorld_{1};
  ivec2 size_{1};
  std::optional<double> steppedTo_;  ///< Seconds on GLFW's clock.
  int steps_ = 0;
};

/// The body of main(): it runs the example, and prints what went wrong if that throws.
int run(const std::function<void()>& example);

}  // namespace thaw::example
