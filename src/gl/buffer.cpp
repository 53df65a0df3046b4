#include "gl/buffer.hpp"

#include <glad/gl.h>

#include "gl/barriers.hpp"

namespace thaw::gl {

Buffer::Buffer(const std::string& label) : handle_(Handle::Kind::Buffer) {
  glObjectLabel(GL_BUFFER, id(), -1, label.c_str());
}

void Buffer::upload(const void* data, std::size_t bytes) {
  handle_.setBytes(bytes);
  if (bytes > 0) glNamedBufferData(id(), static_cast<GLsizeiptr>(bytes), data, GL_DYNAMIC_DRAW);
}

void Buffer::fillUnread(std::size_t offset, const void* data, std::size_t bytes) {
  if (bytes > 0) glNamedBufferSubData(id(), static_cast<GLintptr>(offset), static_cast<GLsizeiptr>(bytes), data);
}

void Buffer::read(void* data, std::size_t bytes) const {
  awaitStores({Handle::Kind::Buffer, id()}, GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetNamedBufferSubData(id(), 0, static_cast<GLsizeiptr>(bytes), data);
}

void VertexArray::attach(std::uint32_t slot, const Buffer& buffer, std::size_t stride,
                         std::initializer_list<Attribute> attributes, Rate rate) {
  glVertexArrayVertexBuffer(id(), slot, buffer.id(), 0, static_cast<GLsizei>(stride));
  glVertexArrayBindingDivisor(id(), slot, rate == Rate::PerInstance ? 1 : 0);
  for (const Attribute& attribute : attributes) {
    const bool bytes = attribute.type == Type::Unorm8;
    glEnableVertexArrayAttrib(id(), attribute.location);
    glVertexArrayAttribFormat(id(), attribute.location, attribute.components, bytes ? GL_UNSIGNED_BYTE : GL_FLOAT,
                              bytes ? GL_TRUE : GL_FALSE, static_cast<GLuint>(attribute.offset));
    glVertexArrayAttribBinding(id(), attribute.location, slot);
  }
}

void VertexArray::attachInstances(std::uint32_t slot, const Buffer& buffer, std::size_t stride,
                                  std::uint32_t firstLocation) {
  for (std::size_t offset = 0; offset < stride; offset += 4 * sizeof(float)) {
    attach(slot, buffer, stride, {{firstLocation++, 4, offset}}, Rate::PerInstance);
  }
}

void VertexArray::attachIndices(const Buffer& buffer) { glVertexArrayElementBuffer(id(), buffer.id()); }

}  // namespace thaw::gl
