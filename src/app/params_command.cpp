#include <fmt/format.h>
#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "app/commands.hpp"
#include "engine/engine.hpp"
#include "params/json.hpp"

namespace thaw::app {
namespace {

/// The value as text, in the form that `--set` takes.
std::string textOf(const params::Value& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return text->empty() ? "none" : *text;
  if (const auto* vector = std::get_if<vec3>(&value)) return fmt::format("{},{},{}", vector->x, vector->y, vector->z);
  return params::toJson(value).dump();
}

std::string valuesOf(const params::Spec& spec) {
  if (spec.type == params::Type::Color) return "colour";
  if (spec.hasRange()) return fmt::format("{} to {}{}{}", spec.min, spec.max, spec.unit.empty() ? "" : " ", spec.unit);
  if (spec.type == params::Type::Choice) return fmt::format("{}", fmt::join(spec.choices, ", "));
  std::string gradients;
  for (const params::NamedGradient& gradient : spec.gradients) gradients += fmt::format("{}, ", gradient.name);
  if (!gradients.empty()) return gradients + "colour stops, image file";
  return spec.type == params::Type::Bool ? "true, false" : "image file";
}

}  // namespace

std::string describeParams(ParamsFormat format) {
  const params::Table& table = engine::parameters();
  if (format == ParamsFormat::Json) return params::toJson(table).dump(2) + "\n";
  const bool markdown = format == ParamsFormat::Markdown;
  std::string text =
      markdown ? "# Parameters\n\nThis page is the output of `thaw params --markdown`. Colours are sRGB, 0 to 1.\n"
               : "";
  for (const std::string_view group : table.groups()) {
    if (markdown) {
      text +=
          fmt::format("\n## {}\n\n| key | default | values | Unity name | meaning |\n| --- | --- | --- | --- | --- |\n",
                      group.empty() ? "general" : group);
    }
    for (const params::Spec& spec : table.specs()) {
      if (spec.group() != group) continue;
      const std::string unity = spec.unityName.empty() ? "" : fmt::format("`{}`", spec.unityName);
      text += markdown ? fmt::format("| `{}` | {} | {} | {} | {} |\n", spec.key, textOf(spec.initial), valuesOf(spec),
                                     unity, spec.help)
                       : fmt::format("{} = {}  ({}) {}\n    {}\n", spec.key, textOf(spec.initial), valuesOf(spec),
                                     spec.unityName, spec.help);
    }
  }
  return text;
}

}  // namespace thaw::app
