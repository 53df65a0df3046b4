#pragma once

#include "gl/device.hpp"

namespace thaw::app {

/// The shader files of every program that Thaw can use.
std::vector<std::vector<std::string_view>> everyProgram();

/// Compiles a general program for every set of files, so that no setting makes a frame wait for the compiler. Call it
/// after the first frame, whose programs stay specialised. If the driver refuses a program, only the settings that need
/// it are lost. Returns the errors.
std::vector<std::string> generaliseEveryProgram(gl::Device& device);

/// General programs do not suit a software renderer, which runs both sides of every branch, or shaders that are being
/// edited.
inline bool suitsGeneralPrograms(gl::Device& device) {
  return !device.isSoftware() && device.shaders().folder().empty();
}

}  // namespace thaw::app
