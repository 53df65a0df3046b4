#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <variant>
#include <vector>

#include "base/math.hpp"
#include "params/gradient.hpp"

namespace thaw::params {

enum class Type : std::uint8_t { Float, Int, Bool, Choice, Color, Vec3, Image };

/// A choice is its name, an image is its path (empty for none), and a colour is sRGB.
using Value = std::variant<float, int, bool, vec3, std::string>;

/// Parameter values by key, which override those of a base.
using Overrides = std::map<std::string, Value, std::less<>>;

/// A few parameters that the panel shows together. Within an effect, lower ranks come first.
struct Section {
  int rank = 0;
  std::string_view title;

  bool operator==(const Section&) const = default;
};

/// All that is known of one parameter.
struct Spec {
  std::string_view key;
  Type type;
  Value initial;
  float min = 0;
  float max = 0;
  std::string_view unit;
  std::string_view help;
  std::string_view unityName;
  std::vector<std::string_view> choices;
  std::string_view label;  ///< What the panel calls it, if the key does not say that well.
  Section section;
  std::span<const NamedGradient> gradients;  ///< An image that offers some can be a gradient in place of a file.

  /// The key up to its dot; empty where it has none.
  [[nodiscard]] std::string_view group() const {
    const std::size_t dot = key.find('.');
    return dot == std::string_view::npos ? std::string_view() : key.substr(0, dot);
  }
  [[nodiscard]] bool hasRange() const { return min < max; }
  /// The position of a choice's name among `choices`.
  [[nodiscard]] int choiceIndex(const Value& value) const;
  /// The gradient that an image's value names or lists, if it does. Throws BadInput.
  [[nodiscard]] std::optional<Gradient> gradientOf(const Value& value) const;
  /// Whether the value is the path of a file.
  [[nodiscard]] bool namesFile(const Value& value) const;
  /// Throws BadInput unless `value` is one that the parameter can take.
  void check(const Value& value) const;
};

/// Every parameter, in the order declared.
class Table {
 public:
  void add(Spec spec);
  /// Throws BadInput, suggesting the nearest key.
  [[nodiscard]] std::size_t indexOf(std::string_view key) const;
  [[nodiscard]] const Spec& spec(std::string_view key) const { return specs_[indexOf(key)]; }
  [[nodiscard]] const std::vector<Spec>& specs() const { return specs_; }
  [[nodiscard]] std::vector<std::string_view> groups() const;

 private:
  std::vector<Spec> specs_;
  std::unordered_map<std::string_view, std::size_t> indices_;
};

/// A valid value for every parameter of a table, which must outlive it.
class Values {
 public:
  explicit Values(const Table& table);

  [[nodiscard]] const Value& get(std::string_view key) const { return values_[table_->indexOf(key)]; }
  /// Throws BadInput for an unknown key or a value out of range.
  void set(std::string_view key, Value value);
  void apply(const Overrides& overrides);
  /// The values that differ from `base`'s.
  [[nodiscard]] Overrides changesFrom(const Values& base) const;
  [[nodiscard]] const Table& table() const { return *table_; }
  bool operator==(const Values&) const = default;

 private:
  const Table* table_;
  std::vector<Value> values_;
};

}  // namespace thaw::params
