// The half of File that turns accessors into numbers.
#include <limits>

#include "base/language.hpp"
#include "io/model/gltf/file.hpp"
#include "io/model/stages.hpp"

namespace thaw::io::model::gltf {
namespace {

/// Where the elements of an accessor, or of its sparse indices or values, lie in a buffer view.
struct Elements {
  const char* start;
  std::size_t count;
  std::size_t stride;
  std::size_t components;
  int componentType;
};

std::size_t componentsOf(const tinygltf::Accessor& accessor) {
  return static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type));
}

/// A `stride` of 0 means that the elements are packed tightly.
Elements elementsIn(std::string_view view, std::size_t offset, std::size_t count, std::size_t stride,
                    std::size_t components, int componentType) {
  const std::size_t size = components * std::max(tinygltf::GetComponentSizeInBytes(componentType), 1);
  if (stride == 0) stride = size;
  if (offset > view.size() || (count > 0 && (count - 1) * stride + size > view.size() - offset))
    throw BadInput(tr("an accessor reaches past the end of its buffer view"));
  return {view.data() + offset, count, stride, components, componentType};
}

Elements elementsOf(const File& file, const tinygltf::Accessor& accessor) {
  const std::string_view view = file.bufferView(accessor.bufferView);
  return elementsIn(view, accessor.byteOffset, accessor.count, file->bufferViews[accessor.bufferView].byteStride,
                    componentsOf(accessor), accessor.componentType);
}

template <class Component, class T>
void convertFrom(const Elements& elements, bool normalized, std::size_t width, T* values) {
  for (std::size_t i = 0; i < elements.count; ++i) {
    const Strided<Component> components{elements.start + i * elements.stride};
    for (std::size_t k = 0; k < elements.components; ++k) {
      T& value = values[i * width + k] = static_cast<T>(components[k]);
      if constexpr (std::is_floating_point_v<T> && std::is_integral_v<Component>) {
        if (normalized) value = std::max(value / static_cast<T>(std::numeric_limits<Component>::max()), T{-1});
      }
    }
  }
}

/// Writes each element to the start of its `width` values. Indices, whose T is an integer, must be unsigned.
template <class T>
void convert(const Elements& elements, bool normalized, std::size_t width, T* values) {
  const int type = elements.componentType;
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE)
    return convertFrom<std::uint8_t>(elements, normalized, width, values);
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT)
    return convertFrom<std::uint16_t>(elements, normalized, width, values);
  if (type == TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT)
    return convertFrom<std::uint32_t>(elements, normalized, width, values);
  if constexpr (std::is_floating_point_v<T>) {
    if (type == TINYGLTF_COMPONENT_TYPE_BYTE) return convertFrom<std::int8_t>(elements, normalized, width, values);
    if (type == TINYGLTF_COMPONENT_TYPE_SHORT) return convertFrom<std::int16_t>(elements, normalized, width, values);
    if (type == TINYGLTF_COMPONENT_TYPE_FLOAT) return convertFrom<float>(elements, normalized, width, values);
  }
  throw BadInput(tr("an accessor has a component type that glTF does not allow there"));
}

/// Whether the accessor's bytes can be used as they lie, as `width` components of `componentType`.
bool isReady(const tinygltf::Accessor& accessor, int componentType, std::size_t width) {
  return accessor.bufferView >= 0 && !accessor.sparse.isSparse && accessor.componentType == componentType &&
         componentsOf(accessor) == width;
}

}  // namespace

void File::spend(std::size_t numbers) const {
  constexpr std::size_t kMostNumbers = 50 * kMaxModelTriangles;
  if (numbers > kMostNumbers || (spent_ += numbers) > kMostNumbers)
    throw BadInput(tr("it unpacks to more than the limit of 500 million numbers"));
}

std::size_t File::countOf(int accessor) const {
  const std::size_t count = itemOf(content_.accessors, accessor, "accessor").count;
  checkTriangles(std::floor(static_cast<double>(count) / 3));
  return count;
}

/// `values` has `width` zeros for each element, which stay if the accessor has no buffer view.
template <class T>
void File::unpack(const tinygltf::Accessor& accessor, std::size_t width, T* values) const {
  const std::size_t components = componentsOf(accessor);
  const bool lacksAlpha = components == 3 && width == 4;
  if (components != width && !lacksAlpha) throw BadInput(tr("an accessor has the wrong type for its use"));
  if (accessor.bufferView >= 0) convert(elementsOf(*this, accessor), accessor.normalized, width, values);
  for (std::size_t i = 0; lacksAlpha && i < accessor.count; ++i) values[4 * i + 3] = 1;
  if (!accessor.sparse.isSparse) return;

  const auto& sparse = accessor.sparse;
  const auto count = static_cast<std::size_t>(sparse.count);
  if (count > accessor.count) throw BadInput(tr("a sparse accessor replaces more elements than it has"));
  std::vector<std::uint32_t> places(count);
  std::vector<T> replacements(count * components);
  convert(elementsIn(bufferView(sparse.indices.bufferView), sparse.indices.byteOffset, count, 0, 1,
                     sparse.indices.componentType),
          false, 1, places.data());
  convert(elementsIn(bufferView(sparse.values.bufferView), sparse.values.byteOffset, count, 0, components,
                     accessor.componentType),
          accessor.normalized, components, replacements.data());
  for (std::size_t i = 0; i < count; ++i) {
    if (places[i] >= accessor.count) throw BadInput(tr("a sparse accessor replaces an element that is not there"));
    std::copy_n(&replacements[i * components], components, values + places[i] * width);
  }
}

Strided<float> File::readFloats(int accessor, std::size_t width) const {
  const std::size_t count = countOf(accessor);
  const tinygltf::Accessor& source = content_.accessors[accessor];
  if (isReady(source, TINYGLTF_COMPONENT_TYPE_FLOAT, width)) {
    const Elements elements = elementsOf(*this, source);
    return {elements.start, count, elements.stride};
  }
  spend(count * width);
  std::vector<float> values(count * width);
  unpack(source, width, values.data());
  const Strided<float> owned = Strided<float>::owning(std::move(values));
  return {owned.start, count, width * sizeof(float), owned.owner};
}

void File::appendIndices(int accessor, std::vector<std::uint32_t>& indices) const {
  const std::size_t count = countOf(accessor);
  const tinygltf::Accessor& source = content_.accessors[accessor];
  if (isReady(source, TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, 1)) {
    const Elements elements = elementsOf(*this, source);
    if (elements.stride == 4 && reinterpret_cast<std::uintptr_t>(elements.start) % 4 == 0) {
      const auto* first = reinterpret_cast<const std::uint32_t*>(elements.start);
      indices.insert(indices.end(), first, first + count);
      return;
    }
  }
  indices.resize(indices.size() + count);
  unpack(source, 1, indices.data() + indices.size() - count);
}

}  // namespace thaw::io::model::gltf
