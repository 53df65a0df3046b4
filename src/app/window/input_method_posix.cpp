#include "app/window/input_method.hpp"

namespace thaw::app {

// GLFW keeps the input method to itself here, and reports keys whether or not one takes them.
void placeInputMethod(GLFWwindow* /*window*/, std::optional<ivec2> /*caret*/) {}

}  // namespace thaw::app
