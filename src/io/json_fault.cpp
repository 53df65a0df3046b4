#include "io/json_fault.hpp"

#include <algorithm>
#include <array>

#include "base/language.hpp"
#include "io/json.hpp"
#include "io/json_text.hpp"

namespace thaw::io {
namespace {

/// Something that people type, or that a word processor or an input method types for them, outside any quotes.
struct Slip {
  std::string_view typed;
  std::string_view cause;
};

constexpr std::string_view kCurlyQuote = trLater(R"(a curly quote; use the straight quote ")");
constexpr auto kSlips = std::to_array<Slip>({
    {"“", kCurlyQuote},
    {"”", kCurlyQuote},
    {"„", kCurlyQuote},
    {"‘", kCurlyQuote},
    {"’", kCurlyQuote},
    {"＂", trLater(R"(a full-width quote; use the plain quote ")")},
    {"'", trLater(R"(a single quote; use the double quote ")")},
    {"：", trLater("a full-width colon; use the plain colon :")},
    {"，", trLater("a full-width comma; use the plain comma ,")},
    {"、", trLater("an ideographic comma; use the plain comma ,")},
    {"｛", trLater("a full-width bracket; use the plain bracket {")},
    {"｝", trLater("a full-width bracket; use the plain bracket }")},
    {"［", trLater("a full-width bracket; use the plain bracket [")},
    {"］", trLater("a full-width bracket; use the plain bracket ]")},
    {"【", trLater("a full-width bracket; use the plain bracket [")},
    {"】", trLater("a full-width bracket; use the plain bracket ]")},
    {"\u3000", trLater("a full-width space; use a plain space")},
    {"\u00A0", trLater("a non-breaking space; use a plain space")},
    {"\u200B", trLater("an invisible space; delete it")},
    {"\uFEFF", trLater("a byte-order mark that is not at the start of the file; delete it")},
    {"−", trLater("a typographic minus sign; use the plain hyphen -")},
    {"–", trLater("a dash; use the plain hyphen -")},
    {"#", trLater("a comment starts with //, and a colour such as \"#ff8000\" goes in quotes")},
    {";", trLater("a semicolon; items are separated by commas")},
    {"=", trLater("an equals sign; a key is followed by a colon")},
    {"```", trLater("a Markdown fence; delete the lines of ``` round the scene")},
    {"NaN", trLater("NaN is not a number that a scene can use")},
    {"Infinity", trLater("Infinity is not a number that a scene can use")},
    {"/*", trLater("a comment that starts with /* has no */ to end it")},
});

bool isUtf8(std::string_view text) {
  const Json json(text);
  return json.dump(-1, ' ', false, Json::error_handler_t::ignore) ==
         json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

bool isPunctuation(char letter) { return std::string_view("{}[],:").find(letter) != std::string_view::npos; }

/// The string, comment, bracket, number or bare word at the start of `text`.
std::string_view firstWord(std::string_view text) {
  if (text.front() == '"' || isJsonFiller(text) || isPunctuation(text.front())) return firstJsonToken(text);
  std::size_t end = 1;
  const bool ascii = static_cast<unsigned char>(text.front()) < 0x80;
  for (; end < text.size() && text[end] != '"' && !isJsonFiller(text.substr(end)) && !isPunctuation(text[end]); ++end) {
    if (ascii && static_cast<unsigned char>(text[end]) >= 0x80) break;
  }
  return text.substr(0, end);
}

/// Where the parser gave up.
struct Stop {
  std::string_view word;      ///< Empty at the end of the text.
  std::string_view previous;  ///< The word before it.
  std::string brackets;       ///< Those that are open.
  bool awaitsKey = false;
  bool followsKey = false;
};

Stop stopAt(std::string_view text, std::size_t offset) {
  Stop stop{.word = text.substr(text.size()), .previous = text.substr(0, 0)};
  for (std::size_t at = text.starts_with("\uFEFF") ? 3 : 0; at < text.size();) {
    const std::string_view word = firstWord(text.substr(at));
    at += word.size();
    const bool endless = word.starts_with("/*") && !word.ends_with("*/");
    if (isJsonFiller(word) && word != "/" && !endless) continue;
    // A number or a bare word is found to be wrong only at the byte after it.
    if (at > offset || (at == offset && !isPunctuation(word.front()) && !Json::accept(word))) {
      stop.word = word;
      break;
    }
    if (word == "{" || word == "[") stop.brackets += word;
    if ((word == "}" || word == "]") && !stop.brackets.empty()) stop.brackets.pop_back();
    stop.followsKey = stop.awaitsKey && word.front() == '"';
    stop.awaitsKey = stop.brackets.ends_with('{') && (word == "{" || word == ",");
    stop.previous = word;
  }
  return stop;
}

std::string faultInString(std::string_view word) {
  if (word.find("”") != std::string_view::npos || word.find("“") != std::string_view::npos)
    return std::string(tr(kCurlyQuote));
  if (word.size() < 2 || !word.ends_with('"') || word.find('\n') != std::string_view::npos)
    return tr("text in quotes has no closing quote on its line");
  return tr("text in quotes holds a tab, a control character or a broken \\u escape");
}

std::string causeAt(const Stop& stop) {
  const std::string_view word = stop.word;
  const char closer = stop.brackets.ends_with('{') ? '}' : ']';
  if (word.empty() && stop.previous.empty()) return tr("the file is empty");
  if (word.empty()) return trFormat("the file ends too early: a {} is missing", closer);
  if (!isUtf8(word))
    return tr("the text is not UTF-8 (it may be GBK or another local encoding); save the file as UTF-8");
  for (const Slip& slip : kSlips) {
    if (word.starts_with(slip.typed)) return std::string(tr(slip.cause));
  }
  if (stop.brackets.empty() && !stop.previous.empty()) return tr("there is more text after the last closing bracket");
  if (word.front() == '"' && !Json::accept(word)) return faultInString(word);
  const bool closes = word == "}" || word == "]";
  if (closes && stop.previous == ",") return trFormat("a trailing comma before {}; delete the comma", word);
  if (stop.followsKey && stop.previous.find("”") != std::string_view::npos) return std::string(tr(kCurlyQuote));
  if (stop.followsKey) return trFormat("a colon is missing after {:.60}", stop.previous);
  if ((closes || word == ",") && stop.previous == ":") return tr("a value is missing after the colon");
  if (word == ",") return tr("a comma with no item before it");
  if (closes) return trFormat("a {} where a {} is needed", word, stop.brackets.empty() ? '{' : closer);
  const bool numeric = word.find_first_of("+-.0123456789") == 0;
  if (stop.awaitsKey && numeric) return tr("a comma inside a number; a decimal has a point, as in 0.5");
  if (word == ":") return tr("a colon that follows no key");
  if (stop.awaitsKey) return trFormat("the key {:.60} must be in double quotes", word);
  if (numeric && !Json::accept(word)) return trFormat("{:.60} is not a number such as 2, -0.5 or 1e3", word);
  if (!stop.previous.empty() && stop.previous.find_first_of("{[,:") != 0) {
    const bool curly = stop.previous.find("”") != std::string_view::npos;
    return curly ? std::string(tr(kCurlyQuote)) : trFormat("a comma is missing before {:.60}", word);
  }
  return trFormat("{:.60} is not a value: text goes in double quotes, and true and false are in lower case", word);
}

}  // namespace

std::string explainJsonFault(std::string_view text, std::size_t offset) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 2).find('\0') < 2)
    return tr("line 1: the file is UTF-16; save it as UTF-8");
  const Stop stop = stopAt(text, offset);
  const bool trailingComma = stop.previous == "," && (stop.word == "}" || stop.word == "]");
  const char* place = trailingComma || stop.word.empty() ? stop.previous.data() : stop.word.data();
  return trFormat("line {}: {}", lineAt(text, static_cast<std::size_t>(place - text.data())), causeAt(stop));
}

}  // namespace thaw::io
