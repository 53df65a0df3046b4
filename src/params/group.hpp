#pragma once

#include <initializer_list>

#include "params/idle.hpp"
#include "params/table.hpp"

namespace thaw::params {

struct Range {
  float min;
  float max;
  std::string_view unit;
};

/// A parameter's key, and its label where the key would make a poor one.
struct Name {
  std::string_view key;
  std::string_view label;

  Name(const char* givenKey, std::string_view givenLabel = {}) : key(givenKey), label(givenLabel) {}
};

/// The base of a plain struct of parameters, each declared once by its member's initialiser:
///
///     struct Params : params::Group {
///       params::Section lip = section({1, "Lip"});
///       float berm = number("snow.berm", 0.3F, {0, 1}, "Height of the lip, as a share of the depth.");
///     };
///
/// `declare<Params>(table)` adds the declarations to a table, and `Params{values}` reads their values. Shaders read the
/// same values as `snow.berm`, after `#include "params/snow_block.glsl"` (see params/block.hpp).
class Group {
 public:
  Group(Table& table) : table_(&table) {}
  Group(const Values& values) : values_(&values) {}
  bool operator==(const Group& /*other*/) const { return true; }
  /// A group whose parameters depend on each other declares its own explainIdle(), which says which of them currently
  /// do nothing.
  void explainIdle(Idle& /*idle*/) const {}

 protected:
  using Text = std::string_view;

  /// The parameters that are declared after this one belong to it.
  Section section(Section next) { return section_ = next; }

  float number(Name name, float initial, Range range, Text help, Text unityName = {}) {
    return std::get<float>(
        resolve(name, {name.key, Type::Float, initial, range.min, range.max, range.unit, help, unityName}));
  }
  int integer(Name name, int initial, Range range, Text help, Text unityName = {}) {
    return std::get<int>(
        resolve(name, {name.key, Type::Int, initial, range.min, range.max, range.unit, help, unityName}));
  }
  bool flag(Name name, bool initial, Text help, Text unityName = {}) {
    return std::get<bool>(resolve(name, {name.key, Type::Bool, initial, 0, 0, {}, help, unityName}));
  }
  /// Declared in sRGB and read as linear.
  vec3 color(Name name, vec3 initial, Text help, Text unityName = {}) {
    return linearFromSrgb(std::get<vec3>(resolve(name, {name.key, Type::Color, initial, 0, 1, {}, help, unityName})));
  }
  vec3 vector(Name name, vec3 initial, Range range, Text help, Text unityName = {}) {
    return std::get<vec3>(
        resolve(name, {name.key, Type::Vec3, initial, range.min, range.max, range.unit, help, unityName}));
  }
  /// The path of an image file, or empty.
  std::string image(Name name, Text help, Text unityName = {}) {
    return std::get<std::string>(resolve(name, {name.key, Type::Image, std::string(), 0, 0, {}, help, unityName}));
  }
  /// An image of one row: empty, the name of one of `named`, a list of colour stops, or a file's path.
  std::string gradient(Name name, std::span<const NamedGradient> named, Text help, Text unityName = {}) {
    Spec spec{name.key, Type::Image, std::string(), 0, 0, {}, help, unityName};
    spec.gradients = named;
    return std::get<std::string>(resolve(name, spec));
  }
  /// `names` follow the order of the enumerators.
  template <class Enum>
  Enum choice(Name name, Enum initial, std::initializer_list<Text> names, Text help, Text unityName = {}) {
    const std::string first(names.begin()[static_cast<std::size_t>(initial)]);
    const Spec spec{name.key, Type::Choice, first, 0, 0, {}, help, unityName, names};
    return static_cast<Enum>(spec.choiceIndex(resolve(name, spec)));
  }

 private:
  const Value& resolve(Name name, const Spec& spec) {
    if (values_ != nullptr) return values_->get(spec.key);
    Spec named = spec;
    named.label = name.label;
    named.section = section_;
    table_->add(std::move(named));
    return table_->specs().back().initial;
  }

  Table* table_ = nullptr;
  const Values* values_ = nullptr;
  Section section_;
};

template <class... Groups>
void declare(Table& table) {
  (static_cast<void>(Groups{table}), ...);
}

template <class... Groups>
void explainIdle(const Values& values, Idle& idle) {
  (Groups{values}.explainIdle(idle), ...);
}

}  // namespace thaw::params
