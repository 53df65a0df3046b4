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

}  // namespace thaw::app
