#pragma once

#include "gl/device.hpp"

namespace thaw::app {

/// The shader files of every program that Thaw can use.
std::vector<std::vector<std::string_view>> everyProgram();

/// Compiles a general program for every set of files, so that no setting makes a frame wait for the compiler. It works
/// a little at a time, between a window's frames. Start after the first frame, whose programs stay specialised.
class Generaliser {
 public:
  explicit Generaliser(gl::Device& device);

  /// Compiles until `seconds` have passed, or all is done. If the driver refuses a program, only the settings that need
  /// it are lost. Returns the errors.
  std::vector<std::string> work(double seconds);
  [[nodiscard]] bool done() const { return next_ == programs_.size(); }
  [[nodiscard]] float progress() const { return static_cast<float>(next_) / static_cast<float>(programs_.size()); }

 private:
  gl::Device& device_;
  std::vector<std::vector<std::string_view>> programs_ = everyProgram();
  std::size_t next_ = 0;
};

/// All of a Generaliser's work at once.
std::vector<std::string> generaliseEveryProgram(gl::Device& device);

/// General programs do not suit a software renderer, which runs both sides of every branch, or shaders that are being
/// edited.
inline bool suitsGeneralPrograms(gl::Device& device) {
  return !device.isSoftware() && device.shaders().folder().empty();
}

}  // namespace thaw::app
