#pragma once

#include "gl/shader_source.hpp"

namespace thaw::gl {

/// Numbers every combination of the options that some shader files declare. In variant 0 each option has its first
/// value.
class Variants {
 public:
  Variants(const ShaderSource& source, std::vector<std::string> files);

  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  [[nodiscard]] std::size_t count() const;
  /// Options that the files do not declare are ignored. Throws std::runtime_error for a value that they do not list.
  [[nodiscard]] std::size_t find(const Options& options) const;
  /// The options of a variant. Their names stay valid for as long as this object lives.
  [[nodiscard]] Options optionsOf(std::size_t variant) const;
  /// Like optionsOf(), with Option::kUniform for each option that can be a uniform.
  [[nodiscard]] Options generalOptionsOf(std::size_t variant) const;
  /// The first variant that has the same general options.
  [[nodiscard]] std::size_t firstAlike(std::size_t variant) const;

 private:
  std::vector<std::string> files_;
  DeclaredOptions declared_;
};

}  // namespace thaw::gl
