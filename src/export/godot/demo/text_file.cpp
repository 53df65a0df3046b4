#include "export/godot/demo/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "export/godot/syntax.hpp"

namespace thaw::exporting::godot {
namespace {

std::string linesOf(const Properties& properties) {
  std::string lines;
  for (const auto& [name, value] : properties) lines += fmt::format("{} = {}\n", name, value);
  return lines;
}

}  // namespace

std::string TextFile::external(std::string_view type, std::string_view path) {
  const auto id = static_cast<std::size_t>(std::ranges::find(externalPaths_, path) - externalPaths_.begin());
  if (id == externalPaths_.size()) {
    externalPaths_.emplace_back(path);
    externals_ += fmt::format("[ext_resource type=\"{}\" path=\"res://{}\" id=\"{}\"]\n", type, path, id + 1);
  }
  return fmt::format("ExtResource(\"{}\")", id + 1);
}

std::string TextFile::internal(std::string_view type, const Properties& properties) {
  internals_ += fmt::format("\n[sub_resource type=\"{}\" id=\"{}\"]\n{}", type, ++internalCount_, linesOf(properties));
  return fmt::format("SubResource(\"{}\")", internalCount_);
}

void TextFile::node(std::string_view path, std::string_view type, const Properties& properties,
                    const Properties& links) {
  const std::size_t slash = path.rfind('/');
  std::string header = fmt::format(R"(name="{}" type="{}")", path.substr(slash + 1), type);
  if (!nodes_.empty()) header += fmt::format(" parent=\"{}\"", slash == path.npos ? "." : path.substr(0, slash));
  std::string linked;
  std::string lines = linesOf(properties);
  for (const auto& [name, target] : links) {
    linked += fmt::format("{}\"{}\"", linked.empty() ? "" : ", ", name);
    lines += fmt::format("{} = NodePath(\"{}\")\n", name, target);
  }
  if (!links.empty()) header += fmt::format(" node_paths=PackedStringArray({})", linked);
  nodes_ += fmt::format("\n[node {}]\n{}", header, lines);
}

std::string TextFile::asScene() const {
  return fmt::format("[gd_scene format=4]\n\n{}{}{}", externals_, internals_, nodes_);
}

std::string TextFile::asResource(std::string_view type, const Properties& properties) const {
  return fmt::format("[gd_resource type=\"{}\" format=4]\n\n{}{}\n[resource]\n{}", type, externals_, internals_,
                     linesOf(properties));
}

std::string vectorText(vec2 vector) { return fmt::format("Vector2({}, {})", vector.x, vector.y); }

std::string vectorText(vec3 vector) { return fmt::format("Vector3({})", floatsText(vector)); }

std::string transformText(const mat4& transform) {
  const mat3 rows = glm::transpose(mat3(transform));
  return fmt::format("Transform3D({}, {}, {}, {})", floatsText(rows[0]), floatsText(rows[1]), floatsText(rows[2]),
                     floatsText(transform[3]));
}

std::string boxText(const Box& box) { return fmt::format("AABB({}, {})", floatsText(box.min), floatsText(box.size())); }

vec3 godotColor(vec3 linear) {
  const vec3 curved = 1.055F * glm::pow(glm::max(linear, 0.0F), vec3(1 / 2.4F)) - 0.055F;
  return glm::mix(curved, 12.92F * linear, glm::lessThan(linear, vec3(0.0031308F)));
}

std::string colorText(vec3 linear) { return fmt::format("Color({}, 1.0)", floatsText(godotColor(linear))); }

std::string bytesText(std::string_view bytes) {
  constexpr std::string_view kBase64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text = "PackedByteArray(\"";
  for (std::size_t first = 0; first < bytes.size(); first += 3) {
    const std::string_view three = bytes.substr(first, 3);
    unsigned bits = 0;
    for (std::size_t i = 0; i < 3; ++i)
      bits = bits << 8U | (i < three.size() ? static_cast<unsigned char>(three[i]) : 0U);
    for (std::size_t i = 0; i < 4; ++i) text += i <= three.size() ? kBase64[bits >> (18 - 6 * i) & 63U] : '=';
  }
  return text + "\")";
}

Properties imageProperties(ivec2 size, std::string_view format, std::string_view bytes) {
  return {{"data", fmt::format(R"({{"data": {}, "format": "{}", "height": {}, "mipmaps": false, "width": {}}})",
                               bytesText(bytes), format, size.y, size.x)}};
}

}  // namespace thaw::exporting::godot
