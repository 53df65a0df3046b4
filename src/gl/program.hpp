#pragma once

#include <map>
#include <string>
#include <vector>

#include "gl/handle.hpp"
#include "gl/shader_source.hpp"

namespace thaw::gl {

/// A linked program. It numbers its own samplers, images and blocks, so GLSL needs no `binding =` and C++ binds by
/// name.
class Program {
 public:
  enum class Kind : std::uint8_t { Value, Sampler, Image, UniformBlock, StorageBlock };
  struct Input {
    Kind kind;
    int slot;             ///< A location, unit or binding point.
    bool stores = false;  ///< It is an image, or a storage block that is not `readonly`.
  };
  using Inputs = std::map<std::string, Input, std::less<>>;

  /// Each file's extension names its stage. Throws std::runtime_error with the file and line of an error.
  Program(const ShaderSource& source, const std::vector<std::string>& files, const Options& options);

  [[nodiscard]] std::uint32_t id() const { return handle_.id(); }
  /// The file name of the program's last shader stage.
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Inputs& inputs() const { return inputs_; }

 private:
  void numberInputs(const std::string& glsl);

  Handle handle_{Handle::Kind::Program};
  std::string name_;
  Inputs inputs_;
};

}  // namespace thaw::gl
