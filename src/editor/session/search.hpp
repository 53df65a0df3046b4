#pragma once

#include <optional>

#include "params/table.hpp"

namespace thaw::editor {

/// `dirt_start` as "Dirt start", and `golden-hour` as "Golden hour".
std::string inWords(std::string_view name);

/// A parameter's label, or else its key in words.
std::string labelOf(const params::Spec& spec);

/// Four digits at most and no exponent, with the unit after them.
std::string numberText(float value, std::string_view unit = {});

/// The text and its translations, for a search to look through.
std::string inEveryLanguage(std::string_view english);

/// Whether each word of the query is somewhere in the text, whatever the case.
bool matches(std::string_view text, std::string_view query);

/// The parameters whose key, label, help or Unity name match in any language, best first.
std::vector<const params::Spec*> search(const params::Table& table, std::string_view query);

/// Reads a typed number, which may have a decimal comma and a unit after it.
std::optional<float> readNumber(std::string text);

}  // namespace thaw::editor
