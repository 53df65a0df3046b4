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

namespace thaw::gl {

class Programs;

using Loader = void (*(*)(const char*))();

/// Some drivers give just the version asked for; asking for less finds out what the others have.
inline constexpr std::array<std::array<int, 2>, 3> kVersionsToAskFor{{{4, 5}, {3, 2}, {1, 0}}};

/// Loads the current context's functions. Throws std::runtime_error, naming the version found, below OpenGL 4.5.
void loadFunctions(Loader loader);

/// What all passes share on one context: compiled programs, published inputs, timers and the driver's error log.
/// Depth is reversed everywhere: 1 is nearest, 0 is infinitely far, and clip-space Z runs from 0 to 1.
class Device {
 public:
  explicit Device(std::filesystem::path shaderFolder = {});
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device();

  Programs& programs() { return *programs_; }
  ShaderSource& shaders() { return shaders_; }

  /// From now on, every program with a sampler or block of this name gets it, until it is published again.
  void publish(std::string_view name, const Texture& texture) { publishId(name, texture.id()); }
  void publish(std::string_view name, const Buffer& buffer) { publishId(name, buffer.id()); }
  /// Publishes a copy of `block` as the std140 uniform block `name`.
  void publishBlock(std::string_view name, const void* block, std::size_t bytes);
  template <class Block>
  void publishBlock(std::string_view name, const Block& block) {
    publishBlock(name, &block, sizeof block);
  }

  /// Notes who publishes from now on, and says whether that is a change.
  bool handTo(std::uint64_t publisher) { return std::exchange(publisher_, publisher) != publisher; }

  /// Waits until the GPU has done all that was asked of it.
  void finish();
  /// The errors that the driver reported since the last call.
  std::vector<std::string> takeErrors() { return std::exchange(errors_, {}); }
  /// Throws std::runtime_error if there are any.
  void check();
  Profiler& profiler() { return profiler_; }
  [[nodiscard]] const std::string& renderer() const { return renderer_; }
  [[nodiscard]] bool isSoftware() const;

 private:
  friend class Pass;
  void publishId(std::string_view name, std::uint32_t id) { published_[std::string(name)] = id; }

  ShaderSource shaders_;
  std::unique_ptr<Programs> programs_;
  std::map<std::string, std::uint32_t, std::less<>> published_;
  std::map<std::string, Buffer, std::less<>> blocks_;
  std::vector<std::string> errors_;
  std::string renderer_;
  std::uint64_t publisher_ = 0;
  Profiler profiler_;
  Handle framebuffer_{Handle::Kind::Framebuffer};
  VertexArray noInputs_;
};

}  // namespace thaw::gl
