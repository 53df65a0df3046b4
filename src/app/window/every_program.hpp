#pragma once

#include "gl/device.hpp"

namespace thaw::app {

/// The files of every program that can be drawn with.
std::vector<std::vector<std::string_view>> everyProgram();

/// After this, no setting has a frame wait for the compiler. Call it after the first frame, whose programs stay
/// special. A program that the driver refuses costs only the settings that need it; the errors are returned.
std::vector<std::string> generaliseEveryProgram(gl::Device& device);

/// Not for a software renderer, which runs both sides of every branch, nor for shaders that are being edited.
inline bool suitsGeneralPrograms(gl::Device& device) {
  return !device.isSoftware() && device.shaders().folder().empty();
}

}  // namespace thaw::app
