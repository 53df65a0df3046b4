#include "io/json_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "base/text.hpp"

namespace thaw::io {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

/// Takes the first `length` bytes off `text`, and returns them.
std::string_view take(std::string_view& text, std::size_t length) {
  const std::string_view taken = text.substr(0, length);
  text.remove_prefix(taken.size());
  return taken;
}

std::size_t fillerLength(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size() && isJsonFiller(text.substr(length, 1))) {
    length += firstJsonToken(text.substr(length)).size();
  }
  return length;
}

/// The length of the value that `text` starts with.
std::size_t valueLength(std::string_view text) {
  if (text.substr(0, 1).find_first_of("{[\"") != 0) return std::min(text.find_first_of(",]}/ \t\r\n"), text.size());
  std::size_t length = 0;
  for (int depth = 0; length < text.size() && (length == 0 || depth > 0);) {
    const char letter = text[length];
    if (letter == '{' || letter == '[') ++depth;
    if (letter == '}' || letter == ']') --depth;
    length += letter == '"' || letter == '/' ? firstJsonToken(text.substr(length)).size() : 1;
  }
  return length;
}

std::vector<std::string_view> commentsIn(std::string_view text) {
  std::vector<std::string_view> comments;
  if (text.find('/') == std::string_view::npos) return comments;
  while (!text.empty()) {
    const std::string_view token = take(text, firstJsonToken(text).size());
    if (token.front() == '/') comments.push_back(token);
  }
  return comments;
}

std::string_view withoutTrailingBlanks(std::string_view text) {
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

/// Joins pieces of text so that none ends up inside the `//` comment of the one before it.
class Joiner {
 public:
  explicit Joiner(std::string_view newline) : newline_(newline) {}

  void add(std::string_view piece) {
    if (piece.empty()) return;
    if (inComment_ && piece.front() != '\n' && piece.front() != '\r') text += newline_;
    text += piece;
    inComment_ = false;
  }
  /// Adds white space and comments.
  void addFiller(std::string_view filler) {
    add(filler);
    const std::vector<std::string_view> comments = commentsIn(filler);
    if (!comments.empty()) inComment_ = comments.back().starts_with("//") && comments.back().end() == filler.end();
  }
  /// Adds the comments of `old`, unless the text that replaces it has `kept` them.
  void rescueComments(std::string_view old, std::string_view kept = {}) {
    const std::vector<std::string_view> comments = commentsIn(old);
    if (comments.empty() || !commentsIn(kept).empty()) return;
    for (const std::string_view comment : comments) {
      add(" ");
      addFiller(comment);
    }
  }

  std::string text;

 private:
  std::string_view newline_;
  bool inComment_ = false;
};

std::string member(std::string_view key, std::string_view value) { return fmt::format(R"("{}": {})", key, value); }

}  // namespace

std::string_view firstJsonToken(std::string_view text) {
  if (text.starts_with("//")) return text.substr(0, text.find_first_of("\r\n"));
  if (text.starts_with("/*")) return text.substr(0, std::min(text.find("*/", 2), text.size()) + 2);
  if (!text.starts_with('"')) return text.substr(0, 1);
  std::size_t end = 1;
  while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
  return text.substr(0, end + 1);
}

bool isJsonFiller(std::string_view token) {
  const char first = token.front();
  return first == ' ' || first == '\n' || first == '\r' || first == '\t' || first == '/';
}

bool hasJsonComments(std::string_view text) { return !commentsIn(text).empty(); }

std::size_t lineAt(std::string_view text, std::size_t offset) {
  return static_cast<std::size_t>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

std::size_t lineOf(std::string_view text, const JsonTrail& trail) {
  std::string_view value = text;
  const char* found = text.data();
  for (const std::string& step : trail) {
    const JsonEditor items(value);
    std::size_t index = items.find(step).value_or(items.size());
    if (index == items.size()) std::from_chars(step.data(), step.data() + step.size(), index);
    if (index >= items.size()) break;
    found = items.start(index);
    value = items.value(index);
    if (value.find_first_of("{[") != 0) break;
  }
  return lineAt(text, static_cast<std::size_t>(found - text.data()));
}

JsonEditor::JsonEditor(std::string_view text, std::size_t indent)
    : newline_(text.substr(0, text.find('\n')).ends_with('\r') ? "\r\n" : "\n"), indent_(indent) {
  std::size_t bracket = 0;
  while (bracket < text.size() && text[bracket] != '{' && text[bracket] != '[') {
    bracket += firstJsonToken(text.substr(bracket)).size();
  }
  opening_ = take(text, bracket + 1);
  tail_ = take(text, fillerLength(text));
  while (!text.empty() && text.front() != '}' && text.front() != ']') {
    Item& item = items_.emplace_back(Item{.before = tail_});
    std::size_t keyLength = 0;
    if (opening_.ends_with('{')) {
      keyLength = firstJsonToken(text).size();
      keyLength += fillerLength(text.substr(keyLength)) + 1;
      keyLength += fillerLength(text.substr(keyLength));
    }
    item.key = take(text, keyLength);
    item.value = take(text, valueLength(text));
    tail_ = take(text, fillerLength(text));
    if (!text.starts_with(',')) break;
    item.after = tail_;
    text.remove_prefix(1);
    tail_ = take(text, fillerLength(text));
  }
  closing_ = text;
}

std::optional<std::size_t> JsonEditor::find(std::string_view key) const {
  if (!opening_.ends_with('{')) return {};
  for (std::size_t index = 0; index < items_.size(); ++index) {
    const std::string_view quoted = firstJsonToken(items_[index].key);
    if (equalInAnyCase(quoted.substr(1, quoted.size() - 2), key)) return index;
  }
  return {};
}

std::string_view JsonEditor::valueOr(std::string_view key, std::string_view otherwise) const {
  const std::optional<std::size_t> index = find(key);
  return index ? value(*index) : otherwise;
}

void JsonEditor::set(std::string_view key, std::string value) {
  const std::optional<std::size_t> index = find(key);
  index ? set(*index, std::move(value)) : append(member(key, value));
}

void JsonEditor::setFirst(std::string_view key, std::string value) {
  const std::optional<std::size_t> index = find(key);
  index ? set(*index, std::move(value)) : prepend(member(key, value));
}

void JsonEditor::erase(std::string_view key) {
  if (const std::optional<std::size_t> index = find(key)) erase(*index);
}

std::size_t JsonEditor::count() const {
  const auto erased = std::ranges::count_if(replaced_, [](const auto& entry) { return !entry.second; });
  return prepended_.size() + items_.size() - static_cast<std::size_t>(erased) + appended_.size();
}

std::string JsonEditor::separator() const {
  const std::string_view before = items_.empty() ? "" : items_.back().before;
  const std::size_t lineBreak = before.rfind('\n');
  if (lineBreak == std::string_view::npos) return indent_ > 0 ? std::string(newline_).append(indent_, ' ') : " ";
  const std::string_view line = before.substr(lineBreak + 1);
  return std::string(newline_).append(line.substr(0, line.find_first_not_of(kBlanks)));
}

std::string JsonEditor::text() const {
  Joiner out(newline_);
  const std::string gap = separator();
  const std::size_t all = count();
  std::size_t left = all;
  const auto addComma = [&] { out.add(--left > 0 ? "," : ""); };
  const auto addNew = [&](const std::vector<std::string>& items) {
    for (const std::string& item : items) {
      if (gap != " " || left < all) out.add(gap);
      out.add(item);
      addComma();
    }
  };
  out.add(opening_);
  addNew(prepended_);
  for (std::size_t index = 0; index < items_.size(); ++index) {
    const Item& item = items_[index];
    const auto edit = replaced_.find(index);
    if (edit != replaced_.end() && !edit->second) {
      out.addFiller(withoutTrailingBlanks(item.before));
      for (const std::string_view part : {item.key, item.value, item.after}) out.rescueComments(part);
      continue;
    }
    out.addFiller(index == 0 && item.before.empty() && !prepended_.empty() ? gap : item.before);
    out.add(item.key);
    out.add(edit == replaced_.end() ? item.value : *edit->second);
    out.addFiller(item.after);
    addComma();
    if (edit != replaced_.end()) out.rescueComments(item.value, *edit->second);
  }
  const std::string_view lastComments = withoutTrailingBlanks(tail_);
  out.addFiller(lastComments);
  addNew(appended_);
  const std::string_view blanks = tail_.substr(lastComments.size());
  const bool breaksLine = !appended_.empty() && indent_ >= 2 && blanks.find('\n') == std::string_view::npos;
  out.add(breaksLine ? std::string(newline_).append(indent_ - 2, ' ') : std::string(blanks));
  out.add(closing_);
  return std::move(out.text);
}

}  // namespace thaw::io
