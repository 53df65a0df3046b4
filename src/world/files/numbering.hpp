#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace thaw::scene::file {

/// A file's own objects are numbered after its base's, so an object that a built-in scene gains would change what the
/// numbers in every saved file mean. Such objects are numbered apart, from kFirstApart. This class translates between
/// an object's place in the list of all of them and the number that is written for it.
class Numbering {
 public:
  static constexpr std::uint32_t kFirstApart = 900'000'000;

  /// Call it for each object that is numbered apart, in order.
  void setApart(std::uint32_t place) { apart_.push_back(place); }
  [[nodiscard]] std::size_t countApart() const { return apart_.size(); }

  [[nodiscard]] std::uint32_t written(std::uint32_t place) const {
    const auto found = std::ranges::lower_bound(apart_, place);
    const auto before = static_cast<std::uint32_t>(found - apart_.begin());
    return found != apart_.end() && *found == place ? kFirstApart + before : place - before;
  }
  [[nodiscard]] std::uint32_t placeOf(std::uint32_t number) const {
    if (number >= kFirstApart && number - kFirstApart < apart_.size()) return apart_[number - kFirstApart];
    for (const std::uint32_t place : apart_) number += place <= number ? 1 : 0;
    return number;
  }

 private:
  std::vector<std::uint32_t> apart_;
};

}  // namespace thaw::scene::file
