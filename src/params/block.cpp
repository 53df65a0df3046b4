#include "params/block.hpp"

#include <fmt/format.h>

#include <array>
#include <bit>
#include <cctype>

#include "gl/device.hpp"

namespace thaw::params {
namespace {

std::string memberDeclaration(const Spec& spec) {
  constexpr std::array kTypes{"float", "int", "bool", "int", "vec3", "vec3", "bool"};
  return fmt::format("  {} {};\n", kTypes[static_cast<std::size_t>(spec.type)], memberName(spec));
}

std::string choiceConstants(const Spec& spec) {
  std::string constants;
  for (std::size_t i = 0; spec.type == Type::Choice && i < spec.choices.size(); ++i)
    constants += fmt::format("const int k{}{} = {};\n", capitalised(spec.key), capitalised(spec.choices[i]), i);
  return constants;
}

}  // namespace

std::string capitalised(std::string_view words) {
  std::string name;
  bool wordStart = true;
  for (const unsigned char letter : words) {
    if (std::isalnum(letter) != 0) name += static_cast<char>(wordStart ? std::toupper(letter) : letter);
    wordStart = std::isalnum(letter) == 0;
  }
  return name;
}

std::string memberName(const Spec& spec) {
  std::string name = capitalised(spec.key.substr(spec.key.find('.') + 1));
  name[0] = static_cast<char>(std::tolower(name[0]));
  const char* suffix = spec.type == Type::Choice ? "Choice" : spec.type == Type::Image ? "Given" : "";
  return name + suffix;
}

std::string structSource(const Table& table, std::string_view group) {
  std::string members;
  std::string constants;
  for (const Spec& spec : table.specs()) {
    if (spec.group() != group) continue;
    members += memberDeclaration(spec);
    constants += choiceConstants(spec);
  }
  return fmt::format("struct {}Params {{\n{}}};\n{}", capitalised(group), members, constants);
}

void declareBlocks(gl::Device& device, const Table& table) { declareBlocks(device.shaders(), table); }

void declareBlocks(gl::ShaderSource& shaders, const Table& table) {
  for (const std::string_view group : table.groups()) {
    const std::string type = capitalised(group) + "Params";
    shaders.add(fmt::format("params/{}.glsl", group), structSource(table, group));
    shaders.add(
        fmt::format("params/{}_block.glsl", group),
        fmt::format("#include \"params/{0}.glsl\"\nlayout(std140) uniform {0}Params {{ {1} {0}; }};\n", group, type));
  }
}

std::vector<std::uint32_t> packBlock(const Values& values, std::string_view group) {
  std::vector<std::uint32_t> words;
  const auto alignToVec4 = [&] { words.resize((words.size() + 3) / 4 * 4); };
  for (const Spec& spec : values.table().specs()) {
    if (spec.group() != group) continue;
    const Value& value = values.get(spec.key);
    switch (spec.type) {
      case Type::Float: words.push_back(std::bit_cast<std::uint32_t>(std::get<float>(value))); break;
      case Type::Int: words.push_back(std::get<int>(value)); break;
      case Type::Bool: words.push_back(std::get<bool>(value)); break;
      case Type::Choice: words.push_back(spec.choiceIndex(value)); break;
      case Type::Image: words.push_back(!std::get<std::string>(value).empty()); break;
      case Type::Color:
      case Type::Vec3: {
        const vec3 vector = spec.type == Type::Color ? linearFromSrgb(std::get<vec3>(value)) : std::get<vec3>(value);
        alignToVec4();
        for (int i = 0; i < 3; ++i) words.push_back(std::bit_cast<std::uint32_t>(vector[i]));
      }
    }
  }
  alignToVec4();
  return words;
}

void setGlobalBlocks(gl::Device& device, const Values& values) {
  for (const std::string_view group : values.table().groups()) {
    const std::vector<std::uint32_t> words = packBlock(values, group);
    device.setGlobal(fmt::format("{}Params", group), words.data(), words.size() * sizeof(words[0]));
  }
}

}  // namespace thaw::params
