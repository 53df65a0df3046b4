#pragma once

#include <initializer_list>

#include "params/table.hpp"

namespace thaw::params {

struct Range {
  float min;
  float max;
  std::string_view unit;
};

/// The base of a plain struct of parameters, each declared once by its member's initialiser:
///
///     struct Params : params::Group {
///       float berm = number("snow.berm", 0.3F, {0, 1}, "Height of the lip, as a share of the depth.");
///     };
///
/// `declare<Params>(table)` adds the declarations to a table, and `Params{values}` reads their values. Shaders read the
/// same values as `snow.berm`, after `#include "params/snow.glsl"` (see params/block.hpp).
class Group {
 public:
  Group(Table& table) : table_(&table) {}
  Group(const Values& values) : values_(&values) {}
  bool operator==(const Group& /*other*/) const { return true; }

 protected:
  using Text = std::string_view;

  float number(Text key, float initial, Range range, Text help, Text unityName = {}) {
    return std::get<float>(resolve({key, Type::Float, initial, range.min, range.max, range.unit, help, unityName}));
  }
  int integer(Text key, int initial, Range range, Text help, Text unityName = {}) {
    return std::get<int>(resolve({key, Type::Int, initial, range.min, range.max, range.unit, help, unityName}));
  }
  bool flag(Text key, bool initial, Text help, Text unityName = {}) {
    return std::get<bool>(resolve({key, Type::Bool, initial, 0, 0, {}, help, unityName}));
  }
  /// Declared in sRGB and read as linear.
  vec3 color(Text key, vec3 initial, Text help, Text unityName = {}) {
    return linearFromSrgb(std::get<vec3>(resolve({key, Type::Color, initial, 0, 1, {}, help, unityName})));
  }
  vec3 vector(Text key, vec3 initial, Range range, Text help, Text unityName = {}) {
    return std::get<vec3>(resolve({key, Type::Vec3, initial, range.min, range.max, range.unit, help, unityName}));
  }
  /// The path of an image file, or empty.
  std::string image(Text key, Text help, Text unityName = {}) {
    return std::get<std::string>(resolve({key, Type::Image, std::string(), 0, 0, {}, help, unityName}));
  }
  /// `names` follow the order of the enumerators.
  template <class Enum>
  Enum choice(Text key, Enum initial, std::initializer_list<Text> names, Text help, Text unityName = {}) {
    const std::string name(names.begin()[static_cast<std::size_t>(initial)]);
    const Spec spec{key, Type::Choice, name, 0, 0, {}, help, unityName, names};
    return static_cast<Enum>(spec.choiceIndex(resolve(spec)));
  }

 private:
  const Value& resolve(const Spec& spec) {
    if (values_ != nullptr) return values_->get(spec.key);
    table_->add(spec);
    return table_->specs().back().initial;
  }

  Table* table_ = nullptr;
  const Values* values_ = nullptr;
};

template <class... Groups>
void declare(Table& table) {
  (static_cast<void>(Groups{table}), ...);
}

}  // namespace thaw::params
