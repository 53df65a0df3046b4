#include "export/godot/syntax.hpp"

#include <fmt/format.h>

#include <cctype>

namespace thaw::exporting::godot {

std::string snakeCased(std::string_view words) {
  std::string name;
  for (const unsigned char letter : words) {
    if (std::isupper(letter) != 0 && !name.empty()) name += '_';
    name += std::isalnum(letter) != 0 ? static_cast<char>(std::tolower(letter)) : '_';
  }
  return name;
}

std::string constantCased(std::string_view words) {
  std::string name = snakeCased(words);
  for (char& letter : name) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return name;
}

std::string floatText(float number) {
  const std::string text = fmt::format("{}", number);
  return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

std::string floatsText(vec3 vector) {
  return fmt::format("{}, {}, {}", floatText(vector.x), floatText(vector.y), floatText(vector.z));
}

std::string valueText(const params::Spec& spec, const params::Value& value) {
  using enum params::Type;
  switch (spec.type) {
    case Float: return floatText(std::get<float>(value));
    case Int: return std::to_string(std::get<int>(value));
    case Bool: return std::get<bool>(value) ? "true" : "false";
    case Choice: return std::to_string(spec.choiceIndex(value));
    case Color: return fmt::format("Color({}, 1.0)", floatsText(std::get<vec3>(value)));
    case Vec3: return fmt::format("Vector3({})", floatsText(std::get<vec3>(value)));
    case Image: break;
  }
  return "null";
}

}  // namespace thaw::exporting::godot
