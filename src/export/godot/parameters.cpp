#include "export/godot/parameters.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <sstream>

#include "base/embedded.hpp"
#include "params/block.hpp"

namespace thaw::exporting::godot {
namespace {

using params::Spec;
using params::Type;

/// Godot's slider has about a thousand steps or more, and they are fine enough to hold what Thaw's panel can set.
float stepOf(const Spec& spec) { return spec.max - spec.min < 1 ? 0.0001F : 0.001F; }

std::string annotationOf(const Spec& spec) {
  const std::string suffix = spec.unit.empty() ? "" : fmt::format("suffix:{}", spec.unit);
  const std::string range = fmt::format("{}, {}, {}", spec.min, spec.max, spec.type == Type::Int ? 1 : stepOf(spec));
  switch (spec.type) {
    case Type::Float:
    case Type::Int: return fmt::format("@export_range({}{})", range, suffix.empty() ? "" : ", \"" + suffix + '"');
    case Type::Vec3: return fmt::format("@export_custom(PROPERTY_HINT_RANGE, \"{},{}\")", range, suffix);
    case Type::Choice: return fmt::format("@export_enum(\"{}\")", fmt::join(spec.choices, "\", \""));
    case Type::Color: return "@export_color_no_alpha";
    default: return "@export";
  }
}

/// The inspector shows it as the property's tooltip.
std::string documentationOf(const Spec& spec) {
  constexpr std::size_t kWidth = 100;
  std::string text;
  std::string line = "##";
  std::istringstream words{std::string(spec.help)};
  for (std::string word; words >> word; line += ' ' + word) {
    if (line.size() + 1 + word.size() > kWidth) text += std::exchange(line, "##") + '\n';
  }
  return text + line + '\n';
}

std::string propertyDeclaration(const Spec& spec) {
  constexpr std::array kTypes{"float", "int", "bool", "int", "Color", "Vector3", "Texture2D"};
  return fmt::format("{0}{1}\nvar {2}: {3} = {4}:\n\tset(value):\n\t\t{2} = value\n\t\temit_changed()\n",
                     documentationOf(spec), annotationOf(spec), propertyOf(spec),
                     kTypes[static_cast<std::size_t>(spec.type)], valueText(spec, spec.initial));
}

std::string choiceDeclarations(const Spec& spec) {
  std::string text;
  for (std::size_t i = 0; i < spec.choices.size(); ++i)
    text += fmt::format("const {}_{} := {}\n", constantCased(propertyOf(spec)), constantCased(spec.choices[i]), i);
  return text;
}

/// The GDScript for what a member of the group's GLSL struct holds.
std::string scriptMember(const Spec& spec) {
  if (!isCarried(spec)) return spec.type == Type::Image ? "false" : valueText(spec, spec.initial);
  return fmt::format("{}{}", propertyOf(spec), spec.type == Type::Image ? " != null" : "");
}

std::string shaderDefault(const Spec& spec) {
  if (spec.type == Type::Image) return "false";
  if (spec.type != Type::Color && spec.type != Type::Vec3) return valueText(spec, spec.initial);
  // Godot makes a uniform's colour linear itself.
  const vec3 vector = std::get<vec3>(spec.initial);
  return fmt::format("vec3({})",
                     floatsText(spec.type == Type::Color && !isCarried(spec) ? linearFromSrgb(vector) : vector));
}

}  // namespace

bool isCarried(const Spec& spec) {
  const auto* list = embedded::find(embedded::assets(), fmt::format("assets/godot/carried/{}.txt", spec.group()));
  std::istringstream keys(list != nullptr ? std::string(list->bytes) : "");
  for (std::string key; keys >> key;) {
    if (key == spec.key) return true;
  }
  return false;
}

std::vector<const Spec*> carriedOf(const params::Table& table, std::string_view group) {
  std::vector<const Spec*> specs;
  for (const Spec& spec : table.specs()) {
    if (spec.group() == group && isCarried(spec)) specs.push_back(&spec);
  }
  std::ranges::stable_sort(specs, {}, [](const Spec* spec) { return spec->section.rank; });
  return specs;
}

std::string_view propertyOf(const Spec& spec) { return spec.key.substr(spec.key.find('.') + 1); }

std::string classNameOf(std::string_view group) { return fmt::format("Thaw{}Params", params::capitalised(group)); }

std::string classPathOf(std::string_view group) { return fmt::format("{}params/{}_params.gd", kAddOn, group); }

std::string paramsClass(const params::Table& table, std::string_view group) {
  std::string constants;
  std::string properties;
  std::string_view section;
  for (const Spec* spec : carriedOf(table, group)) {
    if (std::exchange(section, spec->section.title) != section)
      properties += fmt::format("\n@export_group(\"{}\")\n", section);
    constants += choiceDeclarations(*spec);
    properties += propertyDeclaration(*spec);
  }
  std::string members;
  for (const Spec& spec : table.specs()) {
    if (spec.group() == group) members += fmt::format("\t\t{},\n", scriptMember(spec));
  }
  return fmt::format(
      "@tool\nclass_name {0}\nextends ThawParams\n## The {1} parameters. This file is generated from Thaw's table.\n"
      "{2}{3}\n\nfunc _group() -> String:\n\treturn \"{1}\"\n\n\nfunc _members() -> Array:\n\treturn [\n{4}\t]\n",
      classNameOf(group), group, constants.empty() ? "" : '\n' + constants, properties, members);
}

std::string paramsUniforms(const params::Table& table, std::string_view group) {
  constexpr std::array kTypes{"float", "int", "bool", "int", "vec3", "vec3", "bool"};
  std::string uniforms;
  std::string members;
  for (const Spec& spec : table.specs()) {
    if (spec.group() != group) continue;
    const std::string name = snakeCased(spec.key) + (spec.type == Type::Image ? "_given" : "");
    members +=
        fmt::format("  given.{} = {};\n", params::memberName(spec), isCarried(spec) ? name : shaderDefault(spec));
    if (!isCarried(spec)) continue;
    uniforms += fmt::format("uniform {} {}{} = {};\n", kTypes[static_cast<std::size_t>(spec.type)], name,
                            spec.type == Type::Color ? " : source_color" : "", shaderDefault(spec));
  }
  return fmt::format(
      "// {0}.apply_to() sets these uniforms. This file is generated from Thaw's table.\n"
      "#include \"params/{1}.glsl\"\n\n{2}\n{3}Params {1}Params() {{\n  {3}Params given;\n{4}  return given;\n}}\n",
      classNameOf(group), group, uniforms, params::capitalised(group), members);
}

}  // namespace thaw::exporting::godot
