#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// JSON with comments, as text: finding a value's line, and changing values while every other byte stays as it was.
/// The text must be one that parseJson() accepts. Keys match in any letter case.
namespace thaw::io {

/// The keys, and the places in lists, that lead from the top of a file to a value.
using JsonTrail = std::vector<std::string>;

/// The token at the start of `text`: a string with its quotes, a comment, or else one byte.
std::string_view firstJsonToken(std::string_view text);
/// Whether a token is white space or a comment.
bool isJsonFiller(std::string_view token);
bool hasJsonComments(std::string_view text);

/// The line, counted from 1, that holds the byte at `offset`.
std::size_t lineAt(std::string_view text, std::size_t offset);
/// The line of the value at the end of `trail`, or of the last value along the trail that exists.
std::size_t lineOf(std::string_view text, const JsonTrail& trail);

/// Edits the items of one JSON object or list. It keeps the layout and every comment, even those inside an item that
/// is erased or replaced. Values go in and come out as JSON text, so an inner object is edited by another editor.
class JsonEditor {
 public:
  /// `text` must outlive the editor. New items go on lines of their own if the old ones do, or if `indent` is not 0.
  explicit JsonEditor(std::string_view text, std::size_t indent = 0);

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] std::optional<std::size_t> find(std::string_view key) const;
  /// An item's value as it was before any edit.
  [[nodiscard]] std::string_view value(std::size_t index) const { return items_.at(index).value; }
  [[nodiscard]] std::string_view valueOr(std::string_view key, std::string_view otherwise) const;
  /// Where an item starts, at its key if it has one.
  [[nodiscard]] const char* start(std::size_t index) const { return items_.at(index).key.data(); }

  void set(std::size_t index, std::string value) { replaced_[index] = std::move(value); }
  /// Replaces a member's value, or adds the member at the end.
  void set(std::string_view key, std::string value);
  /// Replaces a member's value, or adds the member at the start.
  void setFirst(std::string_view key, std::string value);
  void prepend(std::string value) { prepended_.push_back(std::move(value)); }
  void append(std::string value) { appended_.push_back(std::move(value)); }
  void erase(std::size_t index) { replaced_[index].reset(); }
  void erase(std::string_view key);

  [[nodiscard]] bool changed() const { return !(replaced_.empty() && prepended_.empty() && appended_.empty()); }
  /// How many items there are after the edits.
  [[nodiscard]] std::size_t count() const;
  [[nodiscard]] std::string text() const;

 private:
  /// Its four parts follow each other in the text. `before` and `after` hold only white space and comments.
  struct Item {
    std::string_view before;
    std::string_view key;  ///< With its quotes and its colon. It is empty in a list.
    std::string_view value;
    std::string_view after;  ///< Up to the comma.
  };

  /// What goes in front of a new item.
  [[nodiscard]] std::string separator() const;

  std::string_view opening_;  ///< All up to and including the opening bracket.
  std::vector<Item> items_;
  std::string_view tail_;     ///< Between the last value and the closing bracket.
  std::string_view closing_;  ///< The closing bracket and all after it.
  std::string_view newline_;
  std::size_t indent_;
  std::map<std::size_t, std::optional<std::string>> replaced_;  ///< An erased item has no value.
  std::vector<std::string> prepended_;
  std::vector<std::string> appended_;
};

}  // namespace thaw::io
