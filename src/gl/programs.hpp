#pragma once

#include <optional>
#include <span>

#include "gl/program.hpp"
#include "gl/variants.hpp"

namespace thaw::gl {

/// A context's programs. Each variant is compiled when it is first used, with its options as constants.
///
/// Compiling can take as long as many frames, and cannot be done in the background: NVIDIA's driver makes machine code
/// only in the process that will run it, and blocks every thread meanwhile. So a window calls generalise() at its
/// start.
class Programs {
 public:
  explicit Programs(const ShaderSource& source) : source_(source) {}

  const Program& get(std::span<const std::string_view> files, const Options& options);
  /// Compiles one more general program (uber-shader), which takes its options as uniforms, or returns false if these
  /// files have all that they need. Those then stand in for every variant that has not been compiled.
  bool generalise(std::span<const std::string_view> files);
  /// Compiles every program again, and returns the errors. A program that fails keeps its last good version.
  std::vector<std::string> reload();
  /// How many programs have been compiled.
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  struct Family {
    Variants variants;
    std::map<std::size_t, Program> special;
    std::map<std::size_t, Program> general;  ///< By Variants::firstAlike().
  };

  Family& familyOf(std::span<const std::string_view> files);
  const Program& specialise(Family& family, std::size_t variant);

  const ShaderSource& source_;
  std::map<std::string, Family> families_;
  std::size_t count_ = 0;
};

}  // namespace thaw::gl
