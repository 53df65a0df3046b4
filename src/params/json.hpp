#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>

#include "params/table.hpp"

/// Parameters as text. Readers throw BadInput, naming the key and the cause.
namespace thaw::params {

using Json = nlohmann::ordered_json;

/// The shortest decimal that reads back as the same float.
Json toJson(float number);
Json toJson(vec2 vector);
Json toJson(vec3 vector);
Json toJson(const Value& value);
Json toJson(const Overrides& overrides);
/// The output of `thaw params --json`.
Json toJson(const Table& table);

/// The sRGB colour that `#RRGGBB` stands for, or nothing.
std::optional<vec3> colorFromHex(std::string_view text);
/// The parameter with this key, in any letter case.
const Spec& specNamed(const Table& table, std::string_view key);

/// A choice may be in any letter case, a colour may be `#RRGGBB`, and an image may be `none`.
Value readValue(const Spec& spec, const Json& json);
Overrides readOverrides(const Table& table, const Json& json);
/// Reads `KEY=VALUE`. Three numbers are `1,0,0` or `[1,0,0]`.
Overrides readAssignments(const Table& table, const std::vector<std::string>& assignments);

}  // namespace thaw::params
