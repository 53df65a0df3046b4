#pragma once

#include "params/table.hpp"

namespace thaw::params {

/// The values to try when testing a parameter: both ends of its range, or every value that it can take. `image` is the
/// path to use for an image parameter.
inline std::vector<Value> extremesOf(const Spec& spec, const std::string& image) {
  switch (spec.type) {
    case Type::Float: return {spec.min, spec.max};
    case Type::Int: return {static_cast<int>(spec.min), static_cast<int>(spec.max)};
    case Type::Bool: return {false, true};
    case Type::Color:
    case Type::Vec3: return {vec3(spec.min), vec3(spec.max)};
    case Type::Image: return {image, std::string()};
    case Type::Choice: break;
  }
  std::vector<Value> choices;
  choices.reserve(spec.choices.size());
  for (const std::string_view choice : spec.choices) choices.emplace_back(std::string(choice));
  return choices;
}

}  // namespace thaw::params
