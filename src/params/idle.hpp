#pragma once

#include <initializer_list>
#include <map>
#include <string_view>

namespace thaw::params {

/// The parameters that do nothing under some values, each with the reason. The panel greys them out.
class Idle {
 public:
  /// If the condition holds, these parameters are idle. One that is idle already keeps its first reason.
  void when(bool condition, std::string_view reason, std::initializer_list<std::string_view> keys) {
    if (!condition) return;
    for (const std::string_view key : keys) reasons_.emplace(key, reason);
  }

  /// Empty for a parameter that has an effect.
  [[nodiscard]] std::string_view reasonFor(std::string_view key) const {
    const auto found = reasons_.find(key);
    return found == reasons_.end() ? std::string_view() : found->second;
  }
  [[nodiscard]] const std::map<std::string_view, std::string_view>& reasons() const { return reasons_; }

 private:
  std::map<std::string_view, std::string_view> reasons_;
};

}  // namespace thaw::params
