#include "world/files/runs.hpp"

#include <utility>

#include "base/error.hpp"
#include "base/language.hpp"

namespace thaw::scene::file {

void appendRuns(std::span<const std::int32_t> values, std::vector<std::int32_t>& runs) {
  std::int32_t last = 0;
  bool inRun = false;
  for (const std::int32_t value : values) {
    const std::int32_t change = value - std::exchange(last, value);
    if (change != 0) {
      runs.push_back(change);
    } else if (inRun) {
      ++runs.back();
    } else {
      runs.insert(runs.end(), {0, 1});
    }
    inRun = change == 0;
  }
}

std::vector<std::int32_t> valuesOfRuns(std::span<const std::int32_t> runs, std::size_t count) {
  std::vector<std::int32_t> values;
  values.reserve(count);
  std::int64_t value = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    value += runs[i];
    std::int32_t repeats = 1;
    if (runs[i] == 0) repeats = ++i < runs.size() ? runs[i] : 0;
    if (repeats < 1) throw BadInput(tr("a 0 must be followed by a count of at least 1"));
    if (std::abs(value) > kLargestInRuns)
      throw BadInput(trFormat("{} is out of range ({} to {})", value, -kLargestInRuns, kLargestInRuns));
    if (values.size() + repeats > count) throw BadInput(trFormat("it gives more than {} values", count));
    values.insert(values.end(), repeats, static_cast<std::int32_t>(value));
  }
  if (values.size() < count) throw BadInput(trFormat("it gives {} values, not {}", values.size(), count));
  return values;
}

}  // namespace thaw::scene::file
