#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/math.hpp"

namespace thaw::exporting::godot {

/// Names, and values as Godot's text files spell them.
using Properties = std::vector<std::pair<std::string, std::string>>;

/// A scene (.tscn) or a resource (.tres) as it is being written. No name or path in it may come from the user.
class TextFile {
 public:
  /// Each returns the value that refers to the resource. `path` is within the project.
  std::string external(std::string_view type, std::string_view path);
  std::string internal(std::string_view type, const Properties& properties);
  /// The property that attaches a script.
  Properties::value_type script(std::string_view path) { return {"script", external("Script", path)}; }

  /// The first node is the root, and the paths of the others start below it. `links` are exported variables that hold
  /// a node, each with that node's path from this one.
  void node(std::string_view path, std::string_view type, const Properties& properties, const Properties& links = {});

  [[nodiscard]] std::string asScene() const;
  [[nodiscard]] std::string asResource(std::string_view type, const Properties& properties) const;

 private:
  std::vector<std::string> externalPaths_;
  int internalCount_ = 0;
  std::string externals_;
  std::string internals_;
  std::string nodes_;
};

std::string vectorText(vec2 vector);
std::string vectorText(vec3 vector);
std::string transformText(const mat4& transform);
std::string boxText(const Box& box);
/// Godot's colours are sRGB, and may be brighter than white.
vec3 godotColor(vec3 linear);
std::string colorText(vec3 linear);
std::string bytesText(std::string_view bytes);

/// Appends a value's bytes. Godot reads them as little-endian, as every machine that Thaw runs on writes them.
template <class T>
void appendBytes(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

/// The properties of an Image. `format` is Godot's name for how `bytes` hold a pixel.
Properties imageProperties(ivec2 size, std::string_view format, std::string_view bytes);

}  // namespace thaw::exporting::godot
