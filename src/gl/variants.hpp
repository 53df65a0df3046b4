#pragma once

#include "gl/shader_source.hpp"

namespace thaw::gl {

/// Numbers every choice of the options that some shader files declare. In variant 0 each has its first value.
class Variants {
 public:
  Variants(const ShaderSource& source, std::vector<std::string> files);

  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  [[nodiscard]] std::size_t count() const;
  /// Options that the files do not declare are ignored. Throws std::runtime_error for a value that they do not list.
  [[nodiscard]] std::size_t find(const Options& options) const;
  /// Their names last as long as this does.
  [[nodiscard]] Options optionsOf(std::size_t variant) const;
  /// The same, with a uniform for each option that can be one.
  [[nodiscard]] Options generalOptionsOf(std::size_t variant) const;
  /// The first variant that has the same general options.
  [[nodiscard]] std::size_t firstAlike(std::size_t variant) const;

 private:
  std::vector<std::string> files_;
  DeclaredOptions declared_;
};

}  // namespace thaw::gl
