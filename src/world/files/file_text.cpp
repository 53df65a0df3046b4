#include "world/files/file_text.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

namespace thaw::scene::file {
namespace {

/// The token at the start of `text`: a string, a comment, or else one character.
std::string_view firstToken(std::string_view text) {
  if (text.starts_with("//")) return text.substr(0, text.find_first_of("\r\n"));
  if (text.starts_with("/*")) return text.substr(0, std::min(text.find("*/", 2), text.size()) + 2);
  if (!text.starts_with('"')) return text.substr(0, 1);
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return text.substr(0, end + 1);
}

bool startsEscape(std::string_view afterBackslash) {
  if (!afterBackslash.starts_with('u')) return afterBackslash.substr(0, 1).find_first_of(R"("\/bfnrt)") == 0;
  const auto isHex = [](unsigned char letter) { return std::isxdigit(letter) != 0; };
  return std::ranges::count_if(afterBackslash.substr(1, 4), isHex) == 4;
}

}  // namespace

std::size_t lineOf(std::string_view text, const Trail& trail) {
  struct Open {
    bool isList;
    std::size_t items = 0;
    bool awaitsItem = true;
  };
  std::vector<Open> open;
  std::size_t followed = 0;  // Steps of the trail.
  std::size_t found = 0;
  for (std::size_t at = 0; at < text.size() && followed < trail.size();) {
    const std::string_view token = firstToken(text.substr(at));
    const char first = token.front();
    if (first == '}' || first == ']') {
      if (open.size() <= followed + 1) break;
      open.pop_back();
    } else if (!open.empty() && first != '/' && std::isspace(static_cast<unsigned char>(first)) == 0) {
      Open& inner = open.back();
      if (std::exchange(inner.awaitsItem, first == ',') && open.size() == followed + 1 &&
          trail[followed] ==
              (inner.isList ? std::to_string(inner.items++) : std::string(token.substr(1, token.size() - 2)))) {
        found = at;
        ++followed;
      }
    }
    if (first == '{' || first == '[') open.push_back({first == '['});
    at += token.size();
  }
  return static_cast<std::size_t>(std::ranges::count(text.substr(0, found), '\n')) + 1;
}

bool hasComments(std::string_view text) {
  while (!text.empty() && text.front() != '/') text.remove_prefix(firstToken(text).size());
  return !text.empty();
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

}  // namespace thaw::scene::file
