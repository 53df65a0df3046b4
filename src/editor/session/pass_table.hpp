#pragma once

#include <span>

#include "gl/profiler.hpp"

namespace thaw::editor {

/// The passes' times, made steady enough to read. Not every frame runs every pass: above 60 frames a second some have
/// no step, and cached shadows are drawn only now and then. So a pass keeps its row once it has run, and the figures
/// are means that change twice a second.
class PassTable {
 public:
  struct Row {
    std::string name;
    double milliseconds = 0;  ///< For each frame, counting those in which it did not run.
    int runs = 0;             ///< The most in one frame.
  };

  /// Takes in the passes of a frame that came `seconds` after the last. One with none is left out.
  void add(std::span<const gl::PassTime> passes, double seconds);
  [[nodiscard]] const std::vector<Row>& rows() const { return shown_; }

 private:
  std::vector<Row> shown_;
  std::vector<Row> sums_;  ///< Of the frames since `shown_` was made.
  int frames_ = 0;
  double seconds_ = 0;
};

}  // namespace thaw::editor
