#include "engine/glides.hpp"

#include <algorithm>
#include <cmath>

namespace thaw::engine {
namespace {

/// std::lerp() is exact at both ends and never overshoots, so the value stays within its parameter's range.
params::Value valueBetween(const params::Value& from, const params::Value& to, float share) {
  if (const auto* number = std::get_if<float>(&from)) return std::lerp(*number, std::get<float>(to), share);
  vec3 vector = std::get<vec3>(from);
  for (int i = 0; i < 3; ++i) vector[i] = std::lerp(vector[i], std::get<vec3>(to)[i], share);
  return vector;
}

}  // namespace

params::Overrides Glides::start(const scene::Set& set, const params::Values& values, double now) {
  params::Overrides atOnce;
  for (const auto& [key, value] : set.params) {
    glides_.erase(key);
    if (set.seconds > 0 && (std::holds_alternative<float>(value) || std::holds_alternative<vec3>(value))) {
      glides_.emplace(key, Glide{values.get(key), value, now, set.seconds});
    } else {
      atOnce.emplace(key, value);
    }
  }
  return atOnce;
}

params::Overrides Glides::advanceTo(double now) {
  params::Overrides values;
  for (const auto& [key, glide] : glides_) {
    const double share = glm::smoothstep(0.0, glide.seconds, now - glide.start);
    values.emplace(key, valueBetween(glide.from, glide.to, static_cast<float>(share)));
  }
  std::erase_if(glides_, [&](const auto& entry) { return now - entry.second.start >= entry.second.seconds; });
  return values;
}

bool Glides::areOfAir() const {
  return std::ranges::all_of(glides_, [](const auto& entry) {
    return entry.first.starts_with("sky.") || entry.first.starts_with("weather.");
  });
}

}  // namespace thaw::engine
