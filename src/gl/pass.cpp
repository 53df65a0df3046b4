#include "gl/pass.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "base/waiting.hpp"
#include "gl/programs.hpp"
#include "gl/submit.hpp"

namespace thaw::gl {
namespace {

void enable(GLenum capability, bool on) { on ? glEnable(capability) : glDisable(capability); }

GLuint idOf(const Texture* texture) { return texture != nullptr ? texture->id() : 0; }

/// The barrier that makes earlier stores visible to this kind of input.
GLbitfield barrierFor(Program::Kind kind) {
  switch (kind) {
    case Program::Kind::Sampler: return GL_TEXTURE_FETCH_BARRIER_BIT;
    case Program::Kind::Image: return GL_SHADER_IMAGE_ACCESS_BARRIER_BIT;
    case Program::Kind::UniformBlock: return GL_UNIFORM_BARRIER_BIT;
    default: return GL_SHADER_STORAGE_BARRIER_BIT;
  }
}

void bind(Program::Input input, GLuint id, GLenum imageFormat) {
  const auto slot = static_cast<GLuint>(input.slot);
  switch (input.kind) {
    case Program::Kind::Sampler: return glBindTextureUnit(slot, id);
    case Program::Kind::Image: return glBindImageTexture(slot, id, 0, GL_FALSE, 0, GL_READ_WRITE, imageFormat);
    case Program::Kind::UniformBlock: return glBindBufferBase(GL_UNIFORM_BUFFER, slot, id);
    default: return glBindBufferBase(GL_SHADER_STORAGE_BUFFER, slot, id);
  }
}

}  // namespace

void submit() { glFlush(); }

Pass::Pass(Device& device, std::string_view name, const Target& target, const State& state) : device_(device) {
  constexpr std::size_t kUsualInputs = 32;
  declarations_.reserve(kUsualInputs);
  device.profiler_.begin(name);
  glPushDebugGroup(GL_DEBUG_SOURCE_APPLICATION, 0, static_cast<GLsizei>(name.size()), name.data());
  for (const Texture* texture : {target.color, target.secondColor, target.depth}) {
    if (texture == nullptr) continue;
    awaitStores(attachments_.emplace_back(Resource{Handle::Kind::Texture, texture->id()}), GL_FRAMEBUFFER_BARRIER_BIT);
  }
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
  } else if (state.blend == Blend::Fade) {
    glBlendColor(0, 0, 0, state.opacity);
    glBlendFuncSeparate(GL_CONSTANT_ALPHA, GL_ONE_MINUS_CONSTANT_ALPHA, GL_ZERO, GL_ONE);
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

Pass& Pass::fill(Rect rect, vec4 color) {
  setScissor(rect);
  glClearBufferfv(GL_COLOR, 0, &color.x);
  glDisable(GL_SCISSOR_TEST);
  return *this;
}

Pass& Pass::use(std::initializer_list<std::string_view> files, const Options& options) {
  // A driver compiles a program in get(), or at its first draw, or partly in each.
  keepResponsive();
  const std::size_t compiled = device_.programs().count();
  program_ = &device_.programs().get(files, options);
  if (device_.programs().count() != compiled) keepResponsive();
  glUseProgram(program_->id());
  boundAt_.reset();
  return *this;
}

Pass& Pass::read(const Inputs& inputs) {
  for (const Input& input : inputs) declare({input});
  return *this;
}

Pass& Pass::declare(const Declaration& declaration) {
  const auto old = std::ranges::find_if(
      declarations_, [&](const Declaration& other) { return other.input.name == declaration.input.name; });
  if (old == declarations_.end()) {
    declarations_.push_back(declaration);
  } else if (old->input.resource == declaration.input.resource && old->writes == declaration.writes) {
    return *this;
  } else {
    *old = declaration;
  }
  if (boundAt_) rebind(declaration.input.name);
  return *this;
}

void Pass::rebind(std::string_view name) {
  const auto found = program_->inputs().find(name);
  if (found == program_->inputs().end()) return;
  const Program::Input input = found->second;
  if (input.stores) return boundAt_.reset();
  const Resource resource = resolve(name, input).input.resource;
  awaitStores(resource, barrierFor(input.kind));
  bind(input, resource.id, 0);
}

Pass::Declaration Pass::resolve(std::string_view name, const Program::Input& input) const {
  for (const Declaration& declaration : declarations_) {
    if (declaration.input.name != name || declaration.input.resource.id == 0) continue;
    if (input.stores && !declaration.writes)
      throw std::logic_error(fmt::format("{} stores to {}, which its pass only reads", program_->name(), name));
    return declaration;
  }
  if (const auto global = device_.globals_.find(name); global != device_.globals_.end())
    return {{name, global->second}};
  throw std::logic_error(fmt::format("{} reads {}, which its pass does not name", program_->name(), name));
}

std::uint32_t Pass::bindInputs() {
  if (boundAt_ == storeCount()) return 0;
  GLbitfield barriers = 0;
  stored_.clear();
  for (const auto& [name, input] : program_->inputs()) {
    if (input.kind == Program::Kind::Value) continue;
    const Declaration declaration = resolve(name, input);
    const Resource resource = declaration.input.resource;
    bind(input, resource.id, declaration.imageFormat);
    // A store must also wait for the commands that still read or draw to what it overwrites.
    barriers |= input.stores ? barrierFor(input.kind) : barriersDue(resource, barrierFor(input.kind));
    if (input.stores) stored_.push_back(resource);
  }
  for (const Resource attachment : attachments_) barriers |= barriersDue(attachment, GL_FRAMEBUFFER_BARRIER_BIT);
  boundAt_ = storeCount();
  return barriers;
}

int Pass::location(std::string_view name) const {
  const auto found = program_->inputs().find(name);
  return found == program_->inputs().end() ? -1 : found->second.slot;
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

void Pass::beginDraw(const VertexArray& array) {
  issueBarriers(bindInputs() |
                barriersDueForBuffers(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_ELEMENT_ARRAY_BARRIER_BIT));
  glBindVertexArray(array.id());
  device_.profiler_.countDraw();
}

void Pass::drawVertices(std::size_t count) {
  beginDraw(device_.noInputs_);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(count));
}

void Pass::drawQuads(const VertexArray& array, std::size_t count, std::size_t first) {
  if (count == 0) return;
  beginDraw(array);
  glDrawArraysInstancedBaseInstance(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count), static_cast<GLuint>(first));
}

void Pass::drawIndexed(const VertexArray& array, std::size_t firstIndex, std::size_t indexCount, std::size_t instances,
                       std::size_t firstInstance) {
  if (instances == 0) return;
  beginDraw(array);
  glDrawElementsInstancedBaseInstance(GL_TRIANGLES, static_cast<GLsizei>(indexCount), GL_UNSIGNED_INT,
                                      reinterpret_cast<const void*>(firstIndex * sizeof(GLuint)),
                                      static_cast<GLsizei>(instances), static_cast<GLuint>(firstInstance));
  unflushedIndices_ += indexCount * instances;
  if (unflushedIndices_ < device_.tuning().indicesPerFlush) return;
  unflushedIndices_ = 0;
  submit();
}

void Pass::drawIndexed(const VertexArray& array, std::span<const IndexRun> runs) {
  if (runs.empty()) return;
  beginDraw(array);
  std::vector<GLsizei> counts;
  std::vector<const void*> offsets;
  std::vector<GLint> bases;
  for (const IndexRun& run : runs) {
    counts.push_back(static_cast<GLsizei>(run.count));
    offsets.push_back(reinterpret_cast<const void*>(run.first * sizeof(GLuint)));
    bases.push_back(static_cast<GLint>(run.baseVertex));
  }
  glMultiDrawElementsBaseVertex(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, offsets.data(),
                                static_cast<GLsizei>(runs.size()), bases.data());
}

void Pass::drawPatches(const VertexArray& array, std::size_t count) {
  if (count == 0) return;
  beginDraw(array);
  const std::size_t each = std::min(count, device_.tuning().patchesPerDraw);
  std::vector<GLint> firsts;
  std::vector<GLsizei> counts;
  for (std::size_t first = 0; first < count; first += each) {
    firsts.push_back(static_cast<GLint>(first));
    counts.push_back(static_cast<GLsizei>(std::min(each, count - first)));
  }
  glMultiDrawArrays(GL_PATCHES, firsts.data(), counts.data(), static_cast<GLsizei>(firsts.size()));
}

void Pass::dispatch(int groupsX, int groupsY) {
  issueBarriers(bindInputs());
  glDispatchCompute(groupsX, groupsY, 1);
  endDispatch();
}

void Pass::dispatch(const Buffer& counts, std::size_t offset) {
  issueBarriers(bindInputs() | barriersDue({Handle::Kind::Buffer, counts.id()}, GL_COMMAND_BARRIER_BIT));
  glBindBuffer(GL_DISPATCH_INDIRECT_BUFFER, counts.id());
  glDispatchComputeIndirect(static_cast<GLintptr>(offset));
  endDispatch();
}

void Pass::endDispatch() {
  for (const Resource resource : stored_) noteStore(resource);
  device_.profiler_.countDraw();
}

}  // namespace thaw::gl
