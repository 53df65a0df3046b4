#include "export/godot/kernels.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <regex>
#include <sstream>

#include "export/godot/syntax.hpp"
#include "gl/shader_source.hpp"
#include "params/block.hpp"

namespace thaw::exporting::godot {
namespace {

/// The values of RenderingDevice.UniformType.
enum class UniformType : std::uint8_t {
  SamplerWithTexture = 1,
  Image = 3,
  TextureBuffer = 4,
  UniformBuffer = 7,
  StorageBuffer = 8
};

/// A name, and its type. Its position in a list is its binding, its location or its place in the push constant.
template <class Type>
using Declarations = std::vector<std::pair<std::string, Type>>;

template <class Type>
std::size_t positionIn(Declarations<Type>& list, const std::string& name, const Type& type) {
  const auto found = std::ranges::find(list, name, &std::pair<std::string, Type>::first);
  if (found != list.end()) return found - list.begin();
  list.emplace_back(name, type);
  return list.size() - 1;
}

/// All that the stages of one kernel declare.
struct Interface {
  gl::DeclaredOptions options;
  Declarations<UniformType> bindings;
  Declarations<std::string> constants;
  Declarations<std::string> varyings;
};

std::string withBinding(const std::smatch& declaration, const std::string& name, UniformType type, Interface& known) {
  return fmt::format("layout(set = 0, binding = {}) {}\n", positionIn(known.bindings, name, type), declaration.str());
}

/// One line as Vulkan wants it. It is empty for a line whose content goes elsewhere.
std::string vulkanLine(const std::string& line, std::string_view stage, Interface& known) {
  static const std::regex kDefine(R"(#define (\w+) \d+)");
  static const std::regex kOpaque(R"((?:layout\(.*\) )?uniform [a-z ]*?[iu]?(sampler|image)(\w+) (\w+);.*)");
  static const std::regex kBlock(R"(layout\(.*\) [a-z ]*(uniform|buffer) (\w+) \{.*)");
  static const std::regex kLoose(R"(uniform (\w+) (\w+);.*)");
  static const std::regex kVarying(R"((?:flat |noperspective )?(in|out) (\w+) (\w+);.*)");
  std::smatch match;
  if (std::regex_match(line, match, kDefine) && known.options.contains(match.str(1))) return "";
  if (std::regex_match(line, match, kOpaque)) {
    const UniformType sampled = match[2] == "Buffer" ? UniformType::TextureBuffer : UniformType::SamplerWithTexture;
    return withBinding(match, match[3], match[1] == "image" ? UniformType::Image : sampled, known);
  }
  if (std::regex_match(line, match, kBlock)) {
    const UniformType type = match[1] == "buffer" ? UniformType::StorageBuffer : UniformType::UniformBuffer;
    return withBinding(match, match[2], type, known);
  }
  if (std::regex_match(line, match, kLoose)) {
    positionIn(known.constants, match.str(2), match.str(1));
    return fmt::format("// In the push constant: {}\n", line);
  }
  if (std::regex_match(line, match, kVarying)) {
    const bool isColor = stage == "fragment" && match[1] == "out";
    const std::size_t location = isColor ? 0 : positionIn(known.varyings, match.str(3), match.str(2));
    return fmt::format("layout(location = {}) {}\n", location, line);
  }
  return line + '\n';
}

std::string vulkanStage(const gl::ExpandedShader& shader, std::string_view stage, Interface& known) {
  constexpr std::string_view kLine = "#line ";
  known.options.insert(shader.declared.begin(), shader.declared.end());
  std::string text = stage == "vertex" ? "#define gl_VertexID gl_VertexIndex\n" : "";
  std::string origin;
  std::istringstream lines(shader.text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with(kLine)) {
      const std::size_t file = std::stoul(line.substr(kLine.size())) / gl::ExpandedShader::kLinesPerFile;
      origin = fmt::format("\n// From shaders/{}:\n", shader.files[file]);
    } else if (!line.starts_with("#version")) {
      text += std::exchange(origin, "") + vulkanLine(line, stage, known);
    }
  }
  return text;
}

/// Every combination of the options' values. ThawKernel.version() makes the same names.
std::string versionsSection(const gl::DeclaredOptions& options) {
  Declarations<std::string> versions{{"v", ""}};
  for (const auto& [option, declared] : options) {
    for (const auto& [name, defines] : std::exchange(versions, {})) {
      for (const int value : declared.values)
        versions.emplace_back(fmt::format("{}_{}", name, value),
                              fmt::format("{}#define {} {}\\n", defines, option, value));
    }
  }
  std::string text = "#[versions]\n\n";
  for (const auto& [name, defines] : versions) text += fmt::format("{} = \"{}\";\n", name, defines);
  return text;
}

/// The last member makes the block a whole number of vec4s, as Godot wants it.
std::string pushConstant(const Declarations<std::string>& constants) {
  std::string members;
  for (const auto& [name, type] : constants) members += fmt::format("  {} {};\n", type, name);
  return fmt::format("layout(push_constant, std430) uniform PushConstant {{\n{}  vec4 uPadding;\n}};\n", members);
}

std::string kernelResource(const std::string& shaderPath, const Interface& known) {
  static const std::map<std::string, std::string_view> kZeros{
      {"float", "0.0"},
      {"int", "0"},
      {"uint", "0"},
      {"bool", "false"},
      {"vec2", "Vector2(0, 0)"},
      {"vec3", "Vector3(0, 0, 0)"},
      {"vec4", "Vector4(0, 0, 0, 0)"},
      {"ivec2", "Vector2i(0, 0)"},
      {"ivec3", "Vector3i(0, 0, 0)"},
      {"ivec4", "Vector4i(0, 0, 0, 0)"},
      {"mat4", "Projection(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0)"}};
  // Each list becomes two arrays of one length, because Godot sorts a dictionary when it saves one.
  const auto arrays = [](std::string_view property, const auto& list, std::string_view second, const auto& valueOf) {
    std::vector<std::string> names;
    std::vector<std::string> values;
    for (const auto& [name, entry] : list) {
      names.push_back('"' + name + '"');
      values.push_back(fmt::format("{}", valueOf(entry)));
    }
    return fmt::format("{0}_names = PackedStringArray({1})\n{0}_{2} = [{3}]\n", property, fmt::join(names, ", "),
                       second, fmt::join(values, ", "));
  };
  return fmt::format(
      "[gd_resource type=\"Resource\" script_class=\"ThawKernel\" format=3]\n\n"
      "[ext_resource type=\"Script\" path=\"res://{}common/kernel.gd\" id=\"script\"]\n"
      "[ext_resource type=\"RDShaderFile\" path=\"res://{}\" id=\"file\"]\n\n"
      "[resource]\nscript = ExtResource(\"script\")\nfile = ExtResource(\"file\")\n{}{}{}",
      kAddOn, shaderPath,
      arrays("option", known.options, "defaults", [](const gl::DeclaredOption& option) { return option.values[0]; }),
      arrays("binding", known.bindings, "types", [](UniformType type) { return static_cast<int>(type); }),
      arrays("constant", known.constants, "zeros", [](const std::string& type) { return kZeros.at(type); }));
}

/// Each stage's file, by Godot's name for the stage.
Declarations<std::string> stagesOf(const std::string& stem) {
  const auto has = [](const std::string& path) { return embedded::find(embedded::shaders(), "shaders/" + path); };
  if (has(stem + ".comp") != nullptr) return {{"compute", stem + ".comp"}};
  return {{"vertex", has(stem + ".vert") != nullptr ? stem + ".vert" : "common/full_screen.vert"},
          {"fragment", stem + ".frag"}};
}

}  // namespace

void addKernel(Bundle& bundle, const std::string& stem, const params::Table& table) {
  gl::ShaderSource source;
  params::declareBlocks(source, table);
  Interface known;
  Declarations<std::string> stages = stagesOf(stem);
  for (auto& [stage, text] : stages) text = vulkanStage(source.expand(text, {}), stage, known);

  const std::string path = fmt::format("{}kernels/{}", kAddOn, stem);
  std::string& file = bundle.files[path + ".glsl"] = versionsSection(known.options);
  for (const auto& [stage, text] : stages)
    file += fmt::format("\n#[{}]\n#version 450\n#VERSION_DEFINES\n\n{}{}", stage, pushConstant(known.constants), text);
  bundle.files[path + ".tres"] = kernelResource(path + ".glsl", known);
}

}  // namespace thaw::exporting::godot
