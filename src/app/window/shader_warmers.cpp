#include "app/window/shader_warmers.hpp"

#ifdef _WIN32

namespace thaw::app {

ShaderWarmers::ShaderWarmers() = default;
ShaderWarmers::~ShaderWarmers() = default;
void ShaderWarmers::start(bool /*wanted*/) {}

}  // namespace thaw::app

#else

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>
#include <tuple>
#include <utility>

#include "app/headless.hpp"
#include "app/window/programs.hpp"
#include "engine/engine.hpp"
#include "params/block.hpp"

namespace thaw::app {
namespace {

/// Compiles every `stride`th variant, for as long as the window's process lives.
void warmShaders(std::size_t first, std::size_t stride, pid_t window) {
  setpriority(PRIO_PROCESS, 0, 19);
  const HeadlessContext context;
  gl::Device device;
  params::declareBlocks(device, engine::parameters());
  const std::vector<ProgramVariant> variants = everyProgramVariant(device.shaders());
  for (std::size_t i = first; i < variants.size() && getppid() == window; i += stride)
    compileOnce(device.shaders(), variants[i]);
}

}  // namespace

ShaderWarmers::ShaderWarmers() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return;
  const pid_t window = getpid();
  const std::size_t count = std::clamp(std::thread::hardware_concurrency() / 4, 1U, 4U);
  for (std::size_t i = 0; i < count; ++i) {
    const pid_t child = fork();
    if (child > 0) children_.push_back(child);
    if (child != 0) continue;
    close(ends[1]);
    try {
      if (char word = 0; read(ends[0], &word, 1) == 1) warmShaders(i, count, window);
    } catch (const std::exception&) {
      _exit(1);  // The window compiles what it needs, and tells of any fault.
    }
    _exit(0);
  }
  close(ends[0]);
  pipe_ = ends[1];
}

ShaderWarmers::~ShaderWarmers() {
  start(false);
  for (const int child : children_) kill(child, SIGKILL);
  for (const int child : children_) waitpid(child, nullptr, 0);
}

void ShaderWarmers::start(bool wanted) {
  if (pipe_ < 0) return;
  const std::string words(wanted ? children_.size() : 0, '!');
  std::ignore = write(pipe_, words.data(), words.size());
  close(std::exchange(pipe_, -1));
}

}  // namespace thaw::app

#endif
