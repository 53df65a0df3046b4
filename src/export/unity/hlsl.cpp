#include "export/unity/hlsl.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "params/block.hpp"

namespace thaw::exporting::unity {
namespace {

/// Whether a translated shader has this text, and not just as the start of a longer name.
bool shadersMention(std::string_view text) {
  return std::ranges::any_of(embedded::hlsl(), [&](const embedded::File& file) {
    for (std::size_t at = file.bytes.find(text); at != std::string::npos; at = file.bytes.find(text, at + 1)) {
      const std::string_view next = file.bytes.substr(at + text.size(), 1);
      if (next.empty() || (std::isalnum(static_cast<unsigned char>(next[0])) == 0 && next != "_")) return true;
    }
    return false;
  });
}

std::string choiceName(const params::Spec& spec, std::string_view choice) {
  return "k" + params::capitalised(spec.key) + params::capitalised(choice);
}

std::string hlslLiteral(const params::Spec& spec, const params::Value& value) {
  using params::Type;
  switch (spec.type) {
    case Type::Float: return fmt::format("{}", std::get<float>(value));
    case Type::Int: return fmt::format("{}", std::get<int>(value));
    case Type::Bool: return fmt::format("{}", std::get<bool>(value));
    case Type::Choice: return choiceName(spec, spec.choices[spec.choiceIndex(value)]);
    case Type::Image: return fmt::format("{}", !std::get<std::string>(value).empty());
    case Type::Color:
    case Type::Vec3: break;
  }
  const vec3 vector = spec.type == Type::Color ? linearFromSrgb(std::get<vec3>(value)) : std::get<vec3>(value);
  return fmt::format("float3({}, {}, {})", vector.x, vector.y, vector.z);
}

std::string guarded(std::string_view name, std::string_view comment, std::string_view code) {
  return fmt::format("// {1}\n#ifndef THAW_PARAMS_{0}\n#define THAW_PARAMS_{0}\n\n{2}\n#endif\n", name, comment, code);
}

/// The counterparts of the two files that params/block.hpp describes.
void addParams(Bundle& bundle, const params::Values& values, std::string_view group) {
  constexpr std::array kTypes{"float", "int", "bool", "int", "float3", "float3", "bool"};
  std::string members;
  std::string constants;
  std::string tuned;
  for (const params::Spec& spec : values.table().specs()) {
    if (spec.group() != group) continue;
    const std::string name = params::memberName(spec);
    members += fmt::format("  {} {};  // {}\n", kTypes[static_cast<std::size_t>(spec.type)], name, spec.help);
    tuned += fmt::format("  {},  // {}\n", hlslLiteral(spec, values.get(spec.key)), name);
    for (std::size_t i = 0; i < spec.choices.size(); ++i)
      constants += fmt::format("static const int {} = {};\n", choiceName(spec, spec.choices[i]), i);
  }
  const std::string type = params::capitalised(group) + "Params";
  bundle.files[fmt::format("Shaders/params/{}.hlsl", group)] =
      guarded(type, "Thaw's parameters. Colours are linear, and an image is a bool that says whether there is one.",
              fmt::format("struct {} {{\n{}}};\n{}", type, members, constants));
  bundle.files[fmt::format("Shaders/params/{}_block.hlsl", group)] =
      guarded(type + "_BLOCK", "The tuned values. To animate one, set its member before you call a node's function.",
              fmt::format("#include \"{0}.hlsl\"\n\nstatic {1} {0} = {{\n{2}}};\n", group, type, tuned));
}

}  // namespace

void addShaders(Bundle& bundle, const params::Values& values) {
  addFolder(bundle, embedded::hlsl(), "", "");
  for (const std::string_view group : values.table().groups()) {
    if (shadersMention(fmt::format("params/{}_block", group))) addParams(bundle, values, group);
  }
}

bool isReadByShaders(const params::Spec& spec) {
  return !spec.group().empty() && shadersMention(fmt::format("{}.{}", spec.group(), params::memberName(spec)));
}

}  // namespace thaw::exporting::unity
