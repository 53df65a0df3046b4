#include "gl/interruption.hpp"

#include <glad/gl.h>

#include <array>

namespace thaw::gl {
namespace {

constexpr GLuint kTexturesKept = 2;

std::array<GLint, 4> integersOf(GLenum name) {
  std::array<GLint, 4> values{};
  glGetIntegerv(name, values.data());
  return values;
}

GLenum valueOf(GLenum name) { return static_cast<GLenum>(integersOf(name)[0]); }

}  // namespace

Interruption::Interruption(Device& device) : device_(device), profiling_(device.profiler().mode()) {
  device.profiler().setMode(Profiler::Mode::Off);
  const auto keep = [&](auto restore) { restorers_.emplace_back(restore); };
  for (const GLenum capability :
       {GL_BLEND, GL_DEPTH_TEST, GL_CULL_FACE, GL_CLIP_DISTANCE0, GL_DEPTH_CLAMP, GL_SCISSOR_TEST})
    keep([capability, on = glIsEnabled(capability)] { on ? glEnable(capability) : glDisable(capability); });
  keep([id = valueOf(GL_DRAW_FRAMEBUFFER_BINDING)] { glBindFramebuffer(GL_FRAMEBUFFER, id); });
  if (valueOf(GL_DRAW_FRAMEBUFFER_BINDING) != 0) {  // All passes share one framebuffer object.
    for (const GLenum attachment : {GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1, GL_DEPTH_ATTACHMENT}) {
      GLint id = 0;
      glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, attachment, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME, &id);
      keep([attachment, id] { glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, id, 0); });
    }
    keep([both = std::array{valueOf(GL_DRAW_BUFFER0), valueOf(GL_DRAW_BUFFER1)}] { glDrawBuffers(2, both.data()); });
  }
  keep([box = integersOf(GL_VIEWPORT)] { glViewport(box[0], box[1], box[2], box[3]); });
  keep([box = integersOf(GL_SCISSOR_BOX)] { glScissor(box[0], box[1], box[2], box[3]); });
  keep([equation = valueOf(GL_BLEND_EQUATION_RGB)] { glBlendEquation(equation); });
  keep([source = valueOf(GL_BLEND_SRC_RGB), target = valueOf(GL_BLEND_DST_RGB)] { glBlendFunc(source, target); });
  keep([test = valueOf(GL_DEPTH_FUNC)] { glDepthFunc(test); });
  keep([writes = valueOf(GL_DEPTH_WRITEMASK)] { glDepthMask(static_cast<GLboolean>(writes)); });
  keep([face = valueOf(GL_CULL_FACE_MODE)] { glCullFace(face); });
  keep([winding = valueOf(GL_FRONT_FACE)] { glFrontFace(winding); });
  keep([mode = valueOf(GL_POLYGON_MODE)] { glPolygonMode(GL_FRONT_AND_BACK, mode); });
  keep([id = valueOf(GL_CURRENT_PROGRAM)] { glUseProgram(id); });
  for (GLuint unit = kTexturesKept; unit-- > 0;) {
    glActiveTexture(GL_TEXTURE0 + unit);
    keep([unit, id = valueOf(GL_TEXTURE_BINDING_2D)] {
      glActiveTexture(GL_TEXTURE0 + unit);
      glBindTexture(GL_TEXTURE_2D, id);
    });
  }
}

Interruption::~Interruption() {
  for (const std::function<void()>& restore : restorers_) restore();
  device_.profiler().setMode(profiling_);
}

}  // namespace thaw::gl
