#include "editor/learn/glsl_text.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <span>

#include "base/embedded.hpp"
#include "base/error.hpp"

namespace thaw::editor {
namespace {

using TokenKind = GlslToken::Kind;

constexpr auto kGlslKeywords = std::to_array<std::string_view>(
    {"break",  "case",     "const",  "continue", "default", "discard", "do",    "else",     "false",
     "flat",   "for",      "if",     "in",       "inout",   "layout",  "out",   "patch",    "precise",
     "return", "restrict", "struct", "switch",   "true",    "uniform", "while", "writeonly"});
constexpr auto kGlslScalars = std::to_array<std::string_view>({"void", "bool", "int", "uint", "float"});
/// A digit follows each of these in the name of a type, as in vec3 and sampler2D.
constexpr auto kGlslTypeStems =
    std::to_array<std::string_view>({"vec", "ivec", "uvec", "bvec", "mat", "sampler", "image"});

bool isDigit(char letter) { return std::isdigit(static_cast<unsigned char>(letter)) != 0; }
bool isInName(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }
bool isBlank(char letter) { return letter == ' ' || letter == '\t' || letter == '\r'; }

/// The start of `text`: its first character, and all that follow it and pass the test.
template <class Test>
std::string_view runOf(std::string_view text, Test test) {
  return text.substr(0, std::find_if_not(text.begin() + 1, text.end(), test) - text.begin());
}

TokenKind kindOfName(std::string_view name, std::string_view after) {
  const auto isAmong = [&](const auto& words) { return std::ranges::find(words, name) != words.end(); };
  const auto isStem = [&](std::string_view stem) {
    return name.size() > stem.size() && name.starts_with(stem) && isDigit(name[stem.size()]);
  };
  if (name.front() == '#' || isAmong(kGlslKeywords)) return TokenKind::Keyword;
  // Thaw's own structs start with a capital, and its options and macros are all capitals.
  const auto isSmall = [](unsigned char letter) { return std::islower(letter) != 0; };
  const bool isStruct =
      std::isupper(static_cast<unsigned char>(name.front())) != 0 && std::ranges::any_of(name, isSmall);
  if (isStruct || isAmong(kGlslScalars) || std::ranges::any_of(kGlslTypeStems, isStem)) return TokenKind::Type;
  return after.starts_with('(') ? TokenKind::Call : TokenKind::Name;
}

GlslToken firstToken(std::string_view text, bool inComment) {
  const char first = text.front();
  if (first == '\n') return {TokenKind::Space, text.substr(0, 1)};
  if (isBlank(first)) return {TokenKind::Space, runOf(text, isBlank)};
  if (inComment || text.starts_with("//"))
    return {TokenKind::Comment, runOf(text, [](char letter) { return letter != '\n' && !isBlank(letter); })};
  if (!isInName(first) && first != '#') return {TokenKind::Symbol, text.substr(0, 1)};
  const std::string_view word = runOf(text, [](char letter) { return isInName(letter) || letter == '.'; });
  return {isDigit(first) ? TokenKind::Number : kindOfName(word, text.substr(word.size())), word};
}

/// Where the line that holds `offset` starts.
std::size_t lineStart(std::string_view source, std::size_t offset) {
  return source.substr(0, offset).rfind('\n') + 1;  // On the first line, npos + 1 is 0.
}

/// The lines from the one that holds `name` up to `end`, and the comment above them.
Excerpt withComment(std::string_view source, std::size_t name, std::size_t end) {
  std::size_t start = lineStart(source, name);
  while (start > 0 && source.substr(lineStart(source, start - 1)).starts_with("//"))
    start = lineStart(source, start - 1);
  const auto linesBefore = static_cast<int>(std::ranges::count(source.substr(0, start), '\n'));
  return {{}, linesBefore + 1, source.substr(start, end - start)};
}

/// In characters, of which each may take several bytes of UTF-8.
int columnsOf(std::span<const GlslToken> tokens) {
  const auto startsCharacter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
  std::ptrdiff_t columns = 0;
  for (const GlslToken& token : tokens) columns += std::ranges::count_if(token.text, startsCharacter);
  return static_cast<int>(columns);
}

}  // namespace

std::vector<GlslToken> glslTokens(std::string_view source) {
  std::vector<GlslToken> tokens;
  bool inComment = false;
  while (!source.empty()) {
    const GlslToken& token = tokens.emplace_back(firstToken(source, inComment));
    inComment = token.text != "\n" && (inComment || token.kind == TokenKind::Comment);
    source.remove_prefix(token.text.size());
  }
  return tokens;
}

Excerpt functionIn(std::string_view source, std::string_view name) {
  const auto offsetOf = [&](const char* place) { return static_cast<std::size_t>(place - source.data()); };
  std::vector<std::string_view> defined;
  std::string_view function;  // The one whose head or body is being read.
  int depth = 0;
  for (const GlslToken& token : glslTokens(source)) {
    if (token.kind == TokenKind::Call && depth == 0) function = token.text;
    if (token.kind != TokenKind::Symbol) continue;
    if (token.text == ";" && depth == 0) function = {};
    if (token.text == "{") ++depth;
    if (token.text != "}" || --depth > 0 || function.empty()) continue;
    if (function == name) return withComment(source, offsetOf(function.data()), offsetOf(token.text.data()) + 1);
    defined.push_back(function);
    function = {};
  }
  throwUnknown("function", name, defined);
}

Excerpt shaderExcerpt(std::string_view reference) {
  const std::size_t colon = reference.find(':');
  const std::string path = "shaders/" + std::string(reference.substr(0, colon));
  const embedded::File* file = embedded::find(embedded::shaders(), path);
  if (file == nullptr) {
    std::vector<std::string_view> paths;
    for (const embedded::File& other : embedded::shaders()) paths.push_back(other.path);
    throwUnknown("shader", path, paths);
  }
  if (colon == std::string_view::npos)
    return {path, 1, file->bytes.substr(0, file->bytes.find_last_not_of("\r\n") + 1)};
  Excerpt excerpt = within(path, [&] { return functionIn(file->bytes, reference.substr(colon + 1)); });
  excerpt.path = path;
  return excerpt;
}

std::vector<CodeRow> wrapCode(const Excerpt& excerpt, int columns) {
  constexpr int kHangingIndent = 4;
  const std::vector<GlslToken> tokens = glslTokens(excerpt.text);
  const auto isSpace = [](const GlslToken& token) { return token.kind == TokenKind::Space; };
  int line = excerpt.firstLine;
  std::vector<CodeRow> rows{{line}};
  for (auto next = tokens.begin(); next != tokens.end();) {
    if (next->text == "\n") {
      rows.push_back({++line});
      ++next;
      continue;
    }
    // A word is a space and all up to the next one. It is never broken.
    const std::span<const GlslToken> word(next, std::find_if(next + 1, tokens.end(), isSpace));
    next += std::ssize(word);
    const CodeRow& row = rows.back();
    const bool startsRow = row.tokens.empty();
    const bool overflows = !startsRow && row.indent + columnsOf(row.tokens) + columnsOf(word) > columns;
    if (overflows) rows.push_back({0, row.indent + (row.line == 0 ? 0 : kHangingIndent)});
    const bool dropsSpace = isSpace(word.front()) && (startsRow || overflows);
    if (dropsSpace && startsRow) rows.back().indent = columnsOf(word.first(1));
    rows.back().tokens.insert(rows.back().tokens.end(), word.begin() + (dropsSpace ? 1 : 0), word.end());
  }
  return rows;
}

}  // namespace thaw::editor
