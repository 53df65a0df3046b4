#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "gl/handle.hpp"

namespace thaw::gl {

/// A labelled buffer.
class Buffer {
 public:
  Buffer() = default;
  explicit Buffer(const std::string& label);

  /// Each upload allocates new storage, so that it cannot change the data under a pass that is still reading it.
  /// NVIDIA's driver (580) lets an in-place update do that. Null `data` reserves the bytes and leaves them undefined.
  void upload(const void* data, std::size_t bytes);
  template <class T>
  void upload(const std::vector<T>& items) {
    upload(items.data(), items.size() * sizeof(T));
  }
  /// Fills part of the storage, from item `first` on. No earlier draw may have read that part: see upload().
  template <class T>
  void fillUnread(std::size_t first, const std::vector<T>& items) {
    fillUnread(first * sizeof(T), items.data(), items.size() * sizeof(T));
  }
  /// Uploads a struct that has the layout of a std140 uniform block.
  template <class Block>
  const Buffer& uploadBlock(const Block& block) {
    upload(&block, sizeof block);
    return *this;
  }
  /// Reads the buffer back, after waiting until the GPU has written it.
  void read(void* data, std::size_t bytes) const;

  explicit operator bool() const { return handle_.id() != 0; }
  [[nodiscard]] std::uint32_t id() const { return handle_.id(); }
  [[nodiscard]] std::size_t bytes() const { return handle_.bytes(); }

 private:
  void fillUnread(std::size_t offset, const void* data, std::size_t bytes);

  Handle handle_;
};

/// Says where a vertex shader's inputs come from.
class VertexArray {
 public:
  enum class Type : std::uint8_t { Float, Unorm8 };
  enum class Rate : std::uint8_t { PerVertex, PerInstance };
  struct Attribute {
    std::uint32_t location;
    int components;
    std::size_t offset;
    Type type = Type::Float;
  };

  VertexArray() : handle_(Handle::Kind::VertexArray) {}

  /// Feeds `attributes` from `buffer`. Each buffer takes a `slot` of its own.
  void attach(std::uint32_t slot, const Buffer& buffer, std::size_t stride, std::initializer_list<Attribute> attributes,
              Rate rate = Rate::PerVertex);
  /// Feeds one record per instance, as consecutive vec4 inputs from `firstLocation`.
  void attachInstances(std::uint32_t slot, const Buffer& buffer, std::size_t stride, std::uint32_t firstLocation);
  /// 32-bit indices.
  void attachIndices(const Buffer& buffer);

  [[nodiscard]] std::uint32_t id() const { return handle_.id(); }

 private:
  Handle handle_;
};

/// Instance data for Pass::drawQuads, one record per quad. A record is a struct of vec4s, read from input location 0
/// on.
template <class Record>
class Quads {
 public:
  explicit Quads(const std::string& label) : buffer_(label) { array_.attachInstances(0, buffer_, sizeof(Record), 0); }

  void upload(const std::vector<Record>& records) {
    buffer_.upload(records);
    count_ = records.size();
  }
  [[nodiscard]] const VertexArray& array() const { return array_; }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  Buffer buffer_;
  VertexArray array_;
  std::size_t count_ = 0;
};

}  // namespace thaw::gl
