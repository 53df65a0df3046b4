#pragma once

#include <nlohmann/json.hpp>

#include "io/model.hpp"
#include "support/files.hpp"

namespace thaw::test {

template <class T>
std::string rawBytes(const std::vector<T>& items) {
  return {reinterpret_cast<const char*>(items.data()), items.size() * sizeof(T)};
}

std::string words(auto... values) { return rawBytes<std::uint32_t>({static_cast<std::uint32_t>(values)...}); }

std::string repeated(std::string bytes, std::size_t times);

/// A binary FBX of `polygons` with `sides` each, on four vertices.
std::string binaryFbx(std::size_t polygons, std::size_t sides, std::size_t uses = 1);

/// Builds a glTF file. It starts as one node with a unit square in the XY plane, which faces +Z and has a material.
struct GltfWriter {
  GltfWriter();

  int addView(std::string_view bytes);
  /// The component type is that of T.
  template <class T>
  int add(const std::vector<T>& components, const std::string& type, bool normalized = false) {
    const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    const int componentType = std::is_floating_point_v<T> ? 5126
                              : sizeof(T) == 4            ? 5125
                                                          : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
    json["accessors"].push_back({{"bufferView", addView(rawBytes(components))},
                                 {"componentType", componentType},
                                 {"type", type},
                                 {"count", components.size() / width},
                                 {"normalized", normalized}});
    return static_cast<int>(json["accessors"].size()) - 1;
  }
  /// Adds a texture whose image file is `bytes`.
  int addTexture(std::string_view bytes);
  /// Adds a channel to the first animation.
  void animate(int node, const std::string& path, const std::vector<float>& seconds, int output,
               const std::string& interpolation = "LINEAR");
  /// Sets the value at a JSON pointer from JSON text.
  void set(const std::string& pointer, const std::string& text);

  nlohmann::json& primitive() { return json["meshes"][0]["primitives"][0]; }

  /// Writes a GLB, or for a name that ends in .gltf the JSON and a .bin beside it.
  io::Path write(const TempFolder& folder, const std::string& name) const;
  [[nodiscard]] io::Model read(const std::string& name = "model.glb") const;

  nlohmann::json json;
  std::string data;
};

/// A small file that uses nearly all that the glTF reader knows.
GltfWriter richGltf();
/// The square, with texture coordinates, compressed.
GltfWriter dracoSquare();
GltfWriter meshoptSquare();

/// Image files of RGBA pixels.
std::string pngOf(const Image& image);
std::string webpOf(const Image& image);
/// `bits` is 8, 16, or 32 for floats that are the bytes over 255.
std::string tiffOf(const Image& image, int bits = 8, int orientation = 1);
/// Of its colours, in 16 bits, run-length coded.
std::string deepPsdOf(const Image& image);
/// A JPEG or PNG file with an Exif orientation added.
std::string withOrientation(std::string file, int orientation);

}  // namespace thaw::test
