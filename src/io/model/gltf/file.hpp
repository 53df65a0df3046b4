#pragma once

#include <tiny_gltf.h>

#include <algorithm>
#include <atomic>

#include "base/error.hpp"
#include "base/language.hpp"
#include "io/model/builder.hpp"

/// The reader of glTF, GLB and VRM. Only this folder sees tinygltf.
namespace thaw::io::model::gltf {

/// The item that an index in the file names. Throws BadInput, calling it a `kind`, if there is none.
template <class List>
auto& itemOf(List& list, std::int64_t index, std::string_view kind) {
  if (index >= 0 && index < std::ssize(list)) return list[static_cast<std::size_t>(index)];
  throw BadInput(trFormat("it names {} {}, which is not there", tr(kind), index));
}

/// The member of an extension's object, or the extension itself. It is null if there is none.
const tinygltf::Value& memberOf(const tinygltf::Value& object, const std::string& name);
const tinygltf::Value& memberOf(const tinygltf::ExtensionMap& extensions, const std::string& name);
inline float toFloat(double number) { return static_cast<float>(std::clamp(number, -1e30, 1e30)); }
/// A number, or `fallback` for any other value.
int integerOf(const tinygltf::Value& value, int fallback);
float numberOf(const tinygltf::Value& value, float fallback);
/// A list of up to four numbers. What it lacks comes from `fallback`.
vec4 vectorOf(const std::vector<double>& numbers, vec4 fallback);
vec4 vectorOf(const tinygltf::Value& numbers, vec4 fallback);

/// A parsed file, with its Draco and meshopt data decoded. Its functions check every index and offset, and throw
/// BadInput.
class File {
 public:
  explicit File(const Path& path);

  [[nodiscard]] const tinygltf::Model* operator->() const { return &content_; }
  [[nodiscard]] std::string_view bufferView(int index) const;

  /// The number of elements in an accessor.
  [[nodiscard]] std::size_t countOf(int accessor) const;
  /// An accessor's elements as float, vec2, vec3, vec4 or mat4, whatever their component type. A VEC3 read as a vec4
  /// gets a w of 1.
  template <class T>
  [[nodiscard]] Strided<T> read(int accessor) const {
    constexpr std::size_t kFloatBytes = 4;
    Strided<float> values = readFloats(accessor, sizeof(T) / kFloatBytes);
    return {values.start, values.count, values.stride, std::move(values.owner)};
  }
  void appendIndices(int accessor, std::vector<std::uint32_t>& indices) const;

  /// Counts numbers that are about to be unpacked, and throws past a limit. A small file can name the same large
  /// accessor many times.
  void spend(std::size_t numbers) const;

 private:
  [[nodiscard]] Strided<float> readFloats(int accessor, std::size_t width) const;
  template <class T>
  void unpack(const tinygltf::Accessor& accessor, std::size_t width, T* values) const;
  void decodeMeshopt(tinygltf::BufferView& view, const tinygltf::Value& compression);

  tinygltf::Model content_;
  mutable std::atomic<std::size_t> spent_ = 0;
};

}  // namespace thaw::io::model::gltf
