#include "params/json.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "base/error.hpp"

namespace thaw::params {
namespace {

/// The JSON as the parameter's type, or nothing.
std::optional<Value> convert(Type type, const Json& json) {
  switch (type) {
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
      [[fallthrough]];
    case Type::Image:
      if (json.is_string()) return json.get<std::string>();
      break;
    case Type::Color:
    case Type::Vec3:
      if (json.is_array() && json.size() == 3 && std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_number))) {
        return vec3(json[0].get<float>(), json[1].get<float>(), json[2].get<float>());
      }
  }
  return {};
}

}  // namespace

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
  constexpr std::array kExpected{"a number",      "a whole number", "true or false",       "the name of a choice",
                                 "three numbers", "three numbers",  "the path of an image"};
  const std::optional<Value> value = convert(spec.type, json);
  if (!value) {
    throw BadInput(fmt::format("{}: expected {}, not {:.60}", spec.key, kExpected[static_cast<std::size_t>(spec.type)],
                               json.dump(-1, ' ', false, Json::error_handler_t::replace)));
  }
  spec.check(*value);
  return *value;
}

Overrides readOverrides(const Table& table, const Json& json) {
  if (!json.is_object()) throw BadInput("expected an object of keys and values");
  Overrides overrides;
  for (const auto& [key, value] : json.items()) overrides[key] = readValue(table.spec(key), value);
  return overrides;
}

Overrides readAssignments(const Table& table, const std::vector<std::string>& assignments) {
  Overrides overrides;
  for (const std::string& assignment : assignments) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) throw BadInput(fmt::format("expected KEY=VALUE, not \"{}\"", assignment));
    const Spec& spec = table.spec(assignment.substr(0, equals));
    const std::string text = assignment.substr(equals + 1);
    const bool bareList = std::holds_alternative<vec3>(spec.initial) && !text.starts_with('[');
    // JSON wants a digit in front of the point; people do not.
    const Json json = Json::parse(bareList                ? "[" + text + "]"
                                  : text.starts_with('.') ? "0" + text
                                                          : text,
                                  nullptr, false);
    const bool plainText = json.is_discarded() || std::holds_alternative<std::string>(spec.initial);
    overrides[std::string(spec.key)] = readValue(spec, plainText ? Json(text) : json);
  }
  return overrides;
}

}  // namespace thaw::params
