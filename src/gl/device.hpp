#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "gl/buffer.hpp"
#include "gl/profiler.hpp"
#include "gl/program.hpp"
#include "gl/texture.hpp"
#include "gl/tuning.hpp"

namespace thaw::gl {

class Programs;

using Loader = void (*(*)(const char*))();

/// The OpenGL versions to request, in order. Some drivers give exactly the version requested, so 4.5 comes first. The
/// lower ones find out which version a driver without 4.5 has.
inline constexpr std::array<std::array<int, 2>, 3> kVersionsToAskFor{{{4, 5}, {3, 2}, {1, 0}}};

/// Loads the current context's functions. Throws std::runtime_error, naming the version found, below OpenGL 4.5.
void loadFunctions(Loader loader);

/// What all passes share on one context: compiled programs, global blocks, timers and the driver's error log.
/// Depth is reversed everywhere: 1 is nearest, 0 is infinitely far, and clip-space Z runs from 0 to 1.
class Device {
 public:
  explicit Device(std::filesystem::path shaderFolder = {});
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  Programs& programs() { return *programs_; }
  ShaderSource& shaders() { return shaders_; }

  /// Gives a copy of `block` to every program that has the std140 uniform block `name`. This is only for the view, the
  /// light and the parameters. A pass names all else that it reads.
  void setGlobal(std::string_view name, const void* block, std::size_t bytes);
  template <class Block>
  void setGlobal(std::string_view name, const Block& block) {
    setGlobal(name, &block, sizeof block);
  }

  /// The shared noise texture, which shaders read as `uNoise`: see common/noise.glsl.
  const Texture& noise();
  /// One white texel, for a sampler that has no image.
  [[nodiscard]] const Texture& white() const { return white_; }

  /// Records which owner (an engine) sets the global blocks from now on. Returns true if the owner has changed.
  bool takeGlobals(std::uint64_t owner) { return std::exchange(owner_, owner) != owner; }

  /// Waits until the GPU has done all that was asked of it.
  void finish();
  /// The errors that the driver reported since the last call.
  std::vector<std::string> takeErrors();
  /// Throws std::runtime_error if the driver has reported any errors.
  void check();
  Profiler& profiler() { return profiler_; }
  [[nodiscard]] const std::string& renderer() const { return renderer_; }
  [[nodiscard]] const Tuning& tuning() const { return tuning_; }
  [[nodiscard]] bool isSoftware() const { return tuning_.software; }

 private:
  friend class Pass;

  std::string renderer_;
  Tuning tuning_;
  ShaderSource shaders_;
  std::unique_ptr<Programs> programs_;
  std::map<std::string, Buffer, std::less<>> globals_;
  std::vector<std::string> errors_;
  std::uint64_t owner_ = 0;
  Profiler profiler_;
  Handle framebuffer_{Handle::Kind::Framebuffer};
  VertexArray noInputs_;
  Texture noise_;
  Texture white_;
};

}  // namespace thaw::gl
