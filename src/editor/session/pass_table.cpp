#include "editor/session/pass_table.hpp"

#include <algorithm>

namespace thaw::editor {

void PassTable::add(std::span<const gl::PassTime> passes, double seconds) {
  constexpr double kSecondsBetweenUpdates = 0.5;
  if (passes.empty()) return;
  auto place = sums_.begin();  // A new row goes after that of the pass before it.
  for (const gl::PassTime& pass : passes) {
    auto row = std::ranges::find(sums_, pass.name, &Row::name);
    if (row == sums_.end()) row = sums_.insert(place, {pass.name});
    row->milliseconds += pass.milliseconds;
    row->runs = std::max(row->runs, pass.runs);
    place = row + 1;
  }
  ++frames_;
  seconds_ += seconds;
  if (seconds_ < kSecondsBetweenUpdates && !shown_.empty()) return;
  shown_ = sums_;
  for (Row& row : shown_) row.milliseconds /= frames_;
  for (Row& row : sums_) row = {row.name};
  frames_ = 0;
  seconds_ = 0;
}

}  // namespace thaw::editor
