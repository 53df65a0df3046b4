#pragma once

#include <vector>

namespace thaw::app {

/// Child processes that compile every shader variant, so that the driver's cache has it when a slider first needs it.
/// Threads would not do: NVIDIA's driver stops the whole process for half of each compilation, even under
/// KHR_parallel_shader_compile. Windows cannot fork, and has none.
class ShaderWarmers {
 public:
  /// They wait for start(). Make this before any thread or OpenGL context.
  ShaderWarmers();
  ShaderWarmers(const ShaderWarmers&) = delete;
  ShaderWarmers& operator=(const ShaderWarmers&) = delete;
  ~ShaderWarmers();

  /// Unless they are `wanted`, they end at once. Only the first call counts.
  void start(bool wanted);

 private:
  std::vector<int> children_;
  int pipe_ = -1;
};

}  // namespace thaw::app
