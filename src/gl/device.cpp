#include "gl/device.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <stdexcept>

#include "gl/noise_texture.hpp"
#include "gl/programs.hpp"

namespace thaw::gl {
namespace {

void GLAD_API_PTR recordError(GLenum source, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                              const GLchar* message, const void* log) {
  constexpr std::size_t kMostKept = 64;
  auto& errors = *static_cast<std::vector<std::string>*>(const_cast<void*>(log));
  if (source != GL_DEBUG_SOURCE_SHADER_COMPILER && errors.size() < kMostKept) errors.emplace_back(message);
}

bool isDebugContext() {
  GLint flags = 0;
  glGetIntegerv(GL_CONTEXT_FLAGS, &flags);
  return (flags & GL_CONTEXT_FLAG_DEBUG_BIT) != 0;
}

std::string nameOfError(GLenum error) {
  switch (error) {
    case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
    case GL_INVALID_OPERATION: return "GL_INVALID_OPERATION";
    case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
    case GL_OUT_OF_MEMORY: return "the GPU is out of memory";
    default: return fmt::format("error {:#x}", error);
  }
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
    : renderer_(reinterpret_cast<const char*>(glGetString(GL_RENDERER))),
      tuning_(Tuning::forRenderer(renderer_)),
      shaders_(std::move(shaderFolder), tuning_),
      programs_(std::make_unique<Programs>(shaders_)) {
  if (isDebugContext()) {
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_ERROR, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glDebugMessageCallback(recordError, &errors_);
  }
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glDisable(GL_DITHER);
  glPatchParameteri(GL_PATCH_VERTICES, 1);
  white_ = Texture("white", {1, 1}, Format::Rgba8);
  white_.fill(vec4(1));
}

Device::~Device() { glDebugMessageCallback(nullptr, nullptr); }

void Device::setGlobal(std::string_view name, const void* block, std::size_t bytes) {
  auto found = globals_.find(name);
  if (found == globals_.end()) found = globals_.emplace(name, Buffer(std::string(name))).first;
  found->second.upload(block, bytes);
}

std::vector<std::string> Device::takeErrors() {
  // Every context keeps an error code, but only a debug context is required to log a message as well.
  if (const GLenum error = glGetError(); error != GL_NO_ERROR && errors_.empty()) errors_.push_back(nameOfError(error));
  return std::exchange(errors_, {});
}

void Device::finish() { glFinish(); }

void Device::check() {
  if (const std::vector<std::string> errors = takeErrors(); !errors.empty())
    throw std::runtime_error("OpenGL error: " + errors.front());
}

const Texture& Device::noise() {
  if (!noise_) noise_ = makeNoiseTexture();
  return noise_;
}

}  // namespace thaw::gl
