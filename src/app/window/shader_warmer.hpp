#pragma once

#include "gl/shader_source.hpp"

namespace thaw::app {

/// A program with one choice of its options.
struct ProgramVariant {
  std::vector<std::string> files;
  std::vector<std::pair<std::string, int>> options;
  int changedOptions = 0;  ///< How many are not at their first value.
};

/// Every variant of every program that can be drawn with, the plainest first.
std::vector<ProgramVariant> everyProgramVariant(const gl::ShaderSource& source);

/// Compiles and links it, and lets it go. Throws std::runtime_error.
void compileOnce(const gl::ShaderSource& source, const ProgramVariant& variant);

/// Compiles every variant, one a call, so that the driver's cache has it when a slider first needs it.
/// That cannot be hidden behind frames. NVIDIA's driver stops the whole process for half of each compilation, on any
/// thread or context and under KHR_parallel_shader_compile, and does not read what another process caches meanwhile.
class ShaderWarmer {
 public:
  explicit ShaderWarmer(const gl::ShaderSource& source) : source_(source) {}

  [[nodiscard]] bool done() const { return next_ > 0 && next_ == variants_.size(); }
  void compileNext();

 private:
  const gl::ShaderSource& source_;
  std::vector<ProgramVariant> variants_;
  std::size_t next_ = 0;
};

}  // namespace thaw::app
