#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace thaw {

/// A fault in what the user gave: one line naming the cause. Exit status 2; every other exception is 1.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws `unknown <kind> "<name>"`, suggesting the nearest known name.
[[noreturn]] void throwUnknown(std::string_view kind, std::string_view name,
                               const std::vector<std::string_view>& known);

/// Runs `work`, putting `where: ` in front of any BadInput that it throws.
template <class Work>
decltype(auto) within(std::string_view where, Work&& work) {
  try {
    return work();
  } catch (const BadInput& error) {
    throw BadInput(std::string(where) + ": " + error.what());
  }
}

}  // namespace thaw
