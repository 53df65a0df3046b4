#include "gl/device.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <stdexcept>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "gl/programs.hpp"

namespace thaw::gl {
namespace {

void GLAD_API_PTR recordError(GLenum source, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                              const GLchar* message, const void* log) {
  constexpr std::size_t kMostKept = 64;
  auto& errors = *static_cast<std::vector<std::string>*>(const_cast<void*>(log));
  if (source != GL_DEBUG_SOURCE_SHADER_COMPILER && errors.size() < kMostKept) errors.emplace_back(message);
}

/// llvmpipe allocates and frees memory for each compute group that has a barrier. Until glibc has raised these limits
/// by itself, each time costs page faults, which can take longer than the shader.
void keepFreedMemory() {
#ifdef __GLIBC__
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 64 << 20);
#endif
}

}  // namespace

void loadFunctions(Loader loader) {
  const int version = gladLoadGL(loader);
  if (version < GLAD_MAKE_VERSION(4, 5)) {
    throw std::runtime_error(fmt::format("Thaw needs OpenGL 4.5, and this driver offers {}.{}",
                                         GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version)));
  }
}

Device::Device(std::filesystem::path shaderFolder)
    : shaders_(std::move(shaderFolder)),
      programs_(std::make_unique<Programs>(shaders_)),
      renderer_(reinterpret_cast<const char*>(glGetString(GL_RENDERER))) {
  glEnable(GL_DEBUG_OUTPUT);
  glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
  glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
  glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, nullptr, GL_TRUE);
  glDebugMessageCallback(recordError, &errors_);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glDisable(GL_DITHER);
  shaders_.add("driver.glsl", fmt::format("#define SOFTWARE {:d}\n", isSoftware()));
  if (isSoftware()) keepFreedMemory();
}

Device::~Device() { glDebugMessageCallback(nullptr, nullptr); }

void Device::publishBlock(std::string_view name, const void* block, std::size_t bytes) {
  auto found = blocks_.find(name);
  if (found == blocks_.end()) found = blocks_.emplace(name, Buffer(std::string(name))).first;
  found->second.upload(block, bytes);
  publish(name, found->second);
}

void Device::finish() { glFinish(); }

void Device::check() {
  if (const std::vector<std::string> errors = takeErrors(); !errors.empty())
    throw std::runtime_error("OpenGL error: " + errors.front());
}

bool Device::isSoftware() const {
  return renderer_.find("llvmpipe") != std::string::npos || renderer_.find("softpipe") != std::string::npos;
}

}  // namespace thaw::gl
