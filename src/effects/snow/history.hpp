#pragma once

#include <map>

#include "effects/snow/marks.hpp"

namespace thaw::snow {

/// log2 of the strength under which a mark has faded away: a tenth of what is left after `decay_seconds`.
inline constexpr float kFaded = -10;

/// The marks that can still show, oldest first. The field's textures are drawn from these, so they can be drawn again
/// with other walls and lips, at another resolution, or without a stroke that was undone.
///
/// The list stays short. A moving thing's steps are joined into longer marks, an animated mesh's many imprints are
/// gathered into one for each metre, and a mark that has faded, or that a newer one covers, is dropped.
class History {
 public:
  explicit History(gl::Device& device) : device_(device) {}

  /// It may run a pass, so call it outside one.
  void add(Mark mark);
  /// Drops the marks that can never show again. add() does so too, whenever the list has doubled.
  void prune(double halfLives);

  /// The marks that are not undone, cleared or faded, until the next change.
  [[nodiscard]] std::vector<const Mark*> shown(double halfLives) const;
  [[nodiscard]] const std::vector<Mark>& all() const { return marks_; }

 private:
  /// The marks of one maker that the next may yet join.
  struct Run {
    std::vector<std::size_t> indices;
    vec2 direction;  ///< Of its first step.
    double born;
  };

  bool lengthen(const Run& run, const Mark& next);
  void addAnimated(Mark mark);
  void gather(Run& run);
  void endRuns();
  void dropCovered(float tolerance, bool stampsToo);

  gl::Device& device_;
  std::vector<Mark> marks_;
  std::map<std::uint32_t, Run> runs_;
  std::size_t pruneAt_ = 0;
};

}  // namespace thaw::snow
