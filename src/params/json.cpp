#include "params/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"

namespace thaw::params {
namespace {

/// The name as the parameter spells it, if it is one of its choices in any letter case.
std::string choiceNamed(const Spec& spec, const std::string& name) {
  const auto found = std::ranges::find_if(spec.choices, [&](auto choice) { return equalInAnyCase(choice, name); });
  return found == spec.choices.end() ? name : std::string(*found);
}

/// The JSON as the parameter's type, or nothing.
std::optional<Value> convert(const Spec& spec, const Json& json) {
  switch (spec.type) {
    case Type::Float:
      if (json.is_number()) return json.get<float>();
      break;
    case Type::Int:
      if (json.is_number() && json == std::round(json.get<double>())) {
        return static_cast<int>(std::clamp(json.get<double>(), -2e9, 2e9));
      }
      break;
    case Type::Bool:
      if (json.is_boolean()) return json.get<bool>();
      if (json.is_number_unsigned() && json.get<std::uint64_t>() <= 1) return json == 1;
      break;
    case Type::Choice:
      if (json.is_number()) return json.dump();
      if (json.is_string()) return choiceNamed(spec, json.get<std::string>());
      break;
    case Type::Image:
      if (json.is_string()) return equalInAnyCase(json.get<std::string>(), "none") ? "" : json.get<std::string>();
      break;
    case Type::Color:
      if (json.is_string()) return colorFromHex(json.get<std::string>());
      [[fallthrough]];
    case Type::Vec3:
      if (json.is_array() && json.size() == 3 && std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_number))) {
        return vec3(json[0].get<float>(), json[1].get<float>(), json[2].get<float>());
      }
  }
  return {};
}

}  // namespace

std::optional<vec3> colorFromHex(std::string_view text) {
  if (text.size() != 7 || text.front() != '#') return {};
  unsigned int bits = 0;
  if (std::from_chars(text.data() + 1, text.data() + 7, bits, 16).ptr != text.data() + 7) return {};
  return vec3(bits >> 16U, (bits >> 8U) & 255U, bits & 255U) / 255.0F;
}

const Spec& specNamed(const Table& table, std::string_view key) {
  const std::string lower = lowered(key);
  const bool known = lower != key && std::ranges::count(table.specs(), lower, &Spec::key) > 0;
  return table.spec(known ? lower : key);
}

Json toJson(float number) { return Json::parse(fmt::format("{}", number)); }
Json toJson(vec2 vector) { return {toJson(vector.x), toJson(vector.y)}; }
Json toJson(vec3 vector) { return {toJson(vector.x), toJson(vector.y), toJson(vector.z)}; }

Json toJson(const Value& value) {
  if (const auto* number = std::get_if<int>(&value)) return *number;
  if (const auto* flag = std::get_if<bool>(&value)) return *flag;
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  if (const auto* vector = std::get_if<vec3>(&value)) return toJson(*vector);
  return toJson(std::get<float>(value));
}

Json toJson(const Overrides& overrides) {
  Json json = Json::object();
  for (const auto& [key, value] : overrides) json[key] = toJson(value);
  return json;
}

Json toJson(const Table& table) {
  constexpr std::array kTypes{"float", "int", "bool", "choice", "color", "vec3", "image"};
  Json rows = Json::array();
  for (const Spec& spec : table.specs()) {
    Json row{
        {"key", spec.key}, {"type", kTypes[static_cast<std::size_t>(spec.type)]}, {"default", toJson(spec.initial)}};
    if (spec.hasRange()) row.update({{"min", toJson(spec.min)}, {"max", toJson(spec.max)}});
    if (!spec.choices.empty()) row["choices"] = spec.choices;
    for (const NamedGradient& gradient : spec.gradients) row["gradients"].push_back(gradient.name);
    if (!spec.unit.empty()) row["unit"] = spec.unit;
    row["help"] = spec.help;
    if (!spec.unityName.empty()) row["unity_name"] = spec.unityName;
    rows.push_back(std::move(row));
  }
  return rows;
}

Value readValue(const Spec& spec, const Json& json) {
  constexpr std::array kExpected{trLater("a number"),
                                 trLater("a whole number"),
                                 trLater("true or false"),
                                 trLater("the name of a choice"),
                                 trLater(R"(three numbers or "#RRGGBB")"),
                                 trLater("three numbers"),
                                 trLater("the path of an image")};
  const std::optional<Value> value = convert(spec, json);
  if (!value) {
    throw BadInput(trFormat("{}: expected {}, not {:.60}", spec.key, tr(kExpected[static_cast<std::size_t>(spec.type)]),
                            json.dump(-1, ' ', false, Json::error_handler_t::replace)));
  }
  spec.check(*value);
  return *value;
}

Overrides readOverrides(const Table& table, const Json& json) {
  if (!json.is_object()) throw BadInput(tr("expected an object of keys and values"));
  Overrides overrides;
  for (const auto& [key, value] : json.items()) {
    const Spec& spec = specNamed(table, key);
    overrides[std::string(spec.key)] = readValue(spec, value);
  }
  return overrides;
}

Overrides readAssignments(const Table& table, const std::vector<std::string>& assignments) {
  Overrides overrides;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) throw BadInput(trFormat("expected KEY=VALUE, not \"{}\"", assignment));
    const Spec& spec = specNamed(table, assignment.substr(0, equals));
    const std::string text = assignment.substr(equals + 1);
    const bool bareList = std::holds_alternative<vec3>(spec.initial) && !text.starts_with('[');
    // JSON wants a digit in front of the point; people do not.
    const Json json = Json::parse(bareList                ? "[" + text + "]"
                                  : text.starts_with('.') ? "0" + text
                                                          : lowered(text),
                                  nullptr, false);
    const bool plainText = json.is_discarded() || std::holds_alternative<std::string>(spec.initial);
    overrides[std::string(spec.key)] = readValue(spec, plainText ? Json(text) : json);
  }
  return overrides;
}

}  // namespace thaw::params
