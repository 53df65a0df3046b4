#include "gl/pass.hpp"

#include <glad/gl.h>

#include <array>

#include "gl/programs.hpp"
#include "gl/submit.hpp"

namespace thaw::gl {
namespace {

void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

GLuint idOf(const Texture* texture) { return texture != nullptr ? texture->id() : 0; }

void bind(Program::Input input, GLuint id) {
  const auto slot = static_cast<GLuint>(input.slot);
  if (input.kind == Program::Kind::Sampler) glBindTextureUnit(slot, id);
  if (input.kind == Program::Kind::UniformBlock) glBindBufferBase(GL_UNIFORM_BUFFER, slot, id);
  if (input.kind == Program::Kind::StorageBlock) glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, id);
}

}  // namespace

void submit() { glFlush(); }

Pass::Pass(Device& device, std::string_view name, const Target& target, const State& state) : device_(device) {
  device.profiler_.begin(name);
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(name.size()), name.data());
  if (const Texture* any = target.color != nullptr ? target.color : target.depth) {
    glBindFramebuffer(GL_FRAMEBUFFER, device.framebuffer_.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, idOf(target.color), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_2D, idOf(target.secondColor), 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, idOf(target.depth), 0);
    constexpr std::array<GLenum, 2> kBuffers{GL_COLOR_ATTACHMENT0, GL_COLOR_ATTACHMENT1};
    glDrawBuffers((target.color != nullptr) + (target.secondColor != nullptr), kBuffers.data());
    setViewport({{0, 0}, any->size()});
  } else if (target.windowSize.x > 0) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    setViewport({{0, 0}, target.windowSize});
  } else {
    return;
  }
  glDisable(GL_SCISSOR_TEST);
  if (const auto& color = target.clearColor) glClearColor(color->r, color->g, color->b, color->a);
  glClearDepth(0);
  glDepthMask(GL_TRUE);
  glClear((target.clearColor ? GL_COLOR_BUFFER_BIT : 0) | (target.clearDepth ? GL_DEPTH_BUFFER_BIT : 0));
  setState(state);
}

Pass::~Pass() {
  glPopDebugGroup();
  device_.profiler_.end();
}

Pass& Pass::setState(const State& state) {
  state_ = state;
  enable(GL_BLEND, state.blend != Blend::Replace);
  glBlendEquation(state.blend == Blend::Max ? GL_MAX : GL_FUNC_ADD);
  if (state.blend == Blend::Multiply) {
    glBlendFunc(GL_DST_COLOR, GL_ZERO);
  } else {
    glBlendFunc(GL_ONE, state.blend == Blend::Premultiplied ? GL_ONE_MINUS_SRC_ALPHA : GL_ONE);
  }
  enable(GL_DEPTH_TEST, state.depth != Depth::Ignore);
  glDepthFunc(state.depth == Depth::Overwrite ? GL_ALWAYS : GL_GEQUAL);
  glDepthMask(state.depth == Depth::Test ? GL_FALSE : GL_TRUE);
  enable(GL_CULL_FACE, state.cull != Cull::None);
  glCullFace(state.cull == Cull::Front ? GL_FRONT : GL_BACK);
  glFrontFace(state.clockwise ? GL_CW : GL_CCW);
  enable(GL_CLIP_DISTANCE0, state.clipPlane);
  enable(GL_DEPTH_CLAMP, state.clampDepth);
  glPolygonMode(GL_FRONT_AND_BACK, state.wireframe ? GL_LINE : GL_FILL);
  return *this;
}

Pass& Pass::setViewport(Rect rect) {
  glViewport(rect.origin.x, rect.origin.y, rect.size.x, rect.size.y);
  return *this;
}

Pass& Pass::setScissor(Rect rect) {
  glEnable(GL_SCISSOR_TEST);
  glScissor(rect.origin.x, rect.origin.y, rect.size.x, rect.size.y);
  return *this;
}

Pass& Pass::use(std::initializer_list<std::string_view> files, const Options& options) {
  program_ = &device_.programs().get(files, options);
  glUseProgram(program_->id());
  for (const auto& [name, input] : program_->inputs()) {
    if (input.kind == Program::Kind::Value) continue;
    if (const auto found = device_.published_.find(name); found != device_.published_.end()) bind(input, found->second);
  }
  return *this;
}

const Program::Input* Pass::find(std::string_view name) const {
  const auto found = program_->inputs().find(name);
  return found == program_->inputs().end() ? nullptr : &found->second;
}

int Pass::location(std::string_view name) const {
  const Program::Input* input = find(name);
  return input != nullptr ? input->slot : -1;
}

Pass& Pass::set(std::string_view name, int value) {
  glUniform1i(location(name), value);
  return *this;
}

Pass& Pass::set(std::string_view name, float value) {
  glUniform1f(location(name), value);
  return *this;
}

Pass& Pass::set(std::string_view name, vec2 value) {
  glUniform2f(location(name), value.x, value.y);
  return *this;
}

Pass& Pass::set(std::string_view name, ivec2 value) {
  glUniform2i(location(name), value.x, value.y);
  return *this;
}

Pass& Pass::set(std::string_view name, vec3 value) {
  glUniform3f(location(name), value.x, value.y, value.z);
  return *this;
}

Pass& Pass::set(std::string_view name, std::span<const vec4> values) {
  if (!values.empty()) glUniform4fv(location(name), static_cast<GLsizei>(values.size()), &values[0].x);
  return *this;
}

Pass& Pass::set(std::string_view name, const mat4& value) {
  glUniformMatrix4fv(location(name), 1, GL_FALSE, &value[0].x);
  return *this;
}

Pass& Pass::set(std::string_view name, const Texture& texture) {
  const Program::Input* input = find(name);
  if (input == nullptr) return *this;
  if (input->kind == Program::Kind::Image) {
    glBindImageTexture(input->slot, texture.id(), 0, GL_FALSE, 0, GL_READ_WRITE, texture.internalFormat());
  }
  bind(*input, texture.id());
  return *this;
}

Pass& Pass::set(std::string_view name, const Buffer& buffer) {
  if (const Program::Input* input = find(name)) bind(*input, buffer.id());
  return *this;
}

void Pass::drawVertices(std::size_t count) {
  glBindVertexArray(device_.noInputs_.id());
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(count));
  device_.profiler_.countDraw();
}

void Pass::drawQuads(const VertexArray& array, std::size_t count, std::size_t first) {
  if (count == 0) return;
  glBindVertexArray(array.id());
  glDrawArraysInstancedBaseInstance(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count), static_cast<GLuint>(first));
  device_.profiler_.countDraw();
}

void Pass::drawIndexed(const VertexArray& array, std::size_t firstIndex, std::size_t indexCount, std::size_t instances,
                       std::size_t firstInstance) {
  if (instances == 0) return;
  glBindVertexArray(array.id());
  glDrawElementsInstancedBaseInstance(GL_TRIANGLES, static_cast<GLsizei>(indexCount), GL_UNSIGNED_INT,
                                      reinterpret_cast<const void*>(firstIndex * sizeof(GLuint)),
                                      static_cast<GLsizei>(instances), static_cast<GLuint>(firstInstance));
  device_.profiler_.countDraw();
}

void Pass::dispatch(int groupsX, int groupsY) {
  glDispatchCompute(groupsX, groupsY, 1);
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  device_.profiler_.countDraw();
}

void Pass::dispatch(const Buffer& counts, std::size_t offset) {
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, counts.id());
  glDispatchComputeIndirect(static_cast<GLintptr>(offset));
  glMemoryBarrier(GL_ALL_BARRIER_BITS);
  device_.profiler_.countDraw();
}

}  // namespace thaw::gl
