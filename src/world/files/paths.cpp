#include "world/files/paths.hpp"

#include <algorithm>
#include <cctype>

#include "base/error.hpp"
#include "base/language.hpp"
#include "base/text.hpp"
#include "io/json.hpp"
#include "io/json_text.hpp"
#include "world/files/file_fields.hpp"

namespace thaw::scene::file {
namespace {

bool startsEscape(std::string_view afterBackslash) {
  if (!afterBackslash.starts_with('u')) return afterBackslash.substr(0, 1).find_first_of(R"("\/bfnrt)") == 0;
  const auto isHex = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
  return std::ranges::count_if(afterBackslash.substr(1, 4), isHex) == 4;
}

/// A path with forward slashes, even where JSON took a backslash and a letter for a control character.
std::string withSlashes(std::string_view path) {
  constexpr std::string_view kControls = "\b\f\n\r\t";
  std::string result;
  for (const char letter : path) {
    const std::size_t control = kControls.find(letter);
    result += letter == '\\' || control != std::string_view::npos ? '/' : letter;
    if (control != std::string_view::npos) result += "bfnrt"[control];
  }
  return result;
}

}  // namespace

bool namesFile(std::string_view text) {
  return text.find('.') != std::string_view::npos && io::pathFromText(text).has_extension();
}

std::string withBackslashesEscaped(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  for (std::size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\')) {
    const bool escapes = startsEscape(text.substr(at + 1));
    result.append(text.substr(0, at + 1)) += escapes ? text[at + 1] : '\\';
    text.remove_prefix(at + (escapes ? 2 : 1));
  }
  return result.append(text);
}

std::string resolvedPath(std::string_view text, const io::Path& folder) {
  std::string path = withSlashes(text);
  if (namesFile(path)) return io::textFromPath((folder / io::pathFromText(path)).lexically_normal());
  return path.find('/') == std::string::npos ? lowered(path) : path;
}

std::string relativePath(const std::string& path, const io::Path& folder) {
  if (!namesFile(path)) return path;
  return io::textFromPath(
      std::filesystem::absolute(io::pathFromText(path)).lexically_normal().lexically_proximate(folder));
}

std::string withPathsChanged(std::string_view text, const params::Table& table,
                             const std::function<std::string(const std::string&)>& change) {
  std::map<std::string, const params::Spec*, std::less<>> keys;
  for (const std::string_view key : kPathKeys) keys.emplace(key, nullptr);
  for (const params::Spec& spec : table.specs()) {
    if (spec.type == params::Type::Image) keys.emplace(spec.key, &spec);
  }
  std::map<std::string_view, std::string> changed;  // Thousands of stamps may name one brush.
  std::string result;
  result.reserve(text.size());
  std::size_t copied = 0;
  std::string_view key;
  bool followsColon = false;
  bool inList = false;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] != '"' && text[at] != '/') {
      // The items of a list that has nothing but strings count as values of its key too.
      if (text[at] == '[') inList = followsColon;
      if (text[at] == ']' || text[at] == '{') inList = false;
      if (text[at] > ' ') followsColon = text[at] == ':' || inList;
      ++at;
      continue;
    }
    const std::string_view token = io::firstJsonToken(text.substr(at));
    if (token.front() == '"' && !followsColon) key = token.substr(1, token.size() - 2);
    if (token.front() == '"' && followsColon && token.find('.') != std::string_view::npos &&
        keys.contains(lowered(key))) {
      const auto [entry, isNew] = changed.try_emplace(token, token);
      if (isNew) {
        const auto path = io::parseJson(withBackslashesEscaped(token)).get<std::string>();
        const params::Spec* spec = keys.at(lowered(key));
        const bool isPath = namesFile(path) && (spec == nullptr || spec->namesFile(path));
        if (const std::string next = isPath ? change(path) : path; next != path) entry->second = jsonString(next);
      }
      result.append(text.substr(copied, at - copied)).append(entry->second);
      copied = at + token.size();
    }
    at += token.size();
  }
  return result.append(text.substr(copied));
}

std::string jsonString(const std::string& text) {
  const auto isPlain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '-'; };
  if (std::ranges::all_of(text, isPlain)) return '"' + text + '"';
  const io::Json json = text;
  try {
    return json.dump();
  } catch (const io::Json::type_error&) {
    throw BadInput(trFormat("not UTF-8: {}", json.dump(-1, ' ', false, io::Json::error_handler_t::replace)));
  }
}

}  // namespace thaw::scene::file
