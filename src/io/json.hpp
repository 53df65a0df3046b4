#pragma once

#include <nlohmann/json.hpp>
#include <string_view>

namespace thaw::io {

using Json = nlohmann::ordered_json;

/// The most items that the list under a top-level key may hold.
struct ListLimit {
  std::string_view key;
  std::size_t items;
};

/// Parses JSON with comments. Depth, list lengths and repeated keys are checked before anything is built. Throws
/// BadInput with the line and the cause in plain words.
Json parseJson(std::string_view text, std::initializer_list<ListLimit> limits = {});

/// The plain value under a top-level key, or null. The text is read no further than that, and may be broken after it.
Json findMember(std::string_view text, std::string_view key);

}  // namespace thaw::io
