#pragma once

#include <functional>

#include "base/noise.hpp"
#include "effects/water/ice/polygon.hpp"

namespace thaw::water {

inline constexpr std::size_t kMostIceMarks = 4096;

/// A straight stretch of a crack or a scratch.
struct IceMark {
  enum class Kind : std::uint8_t { Crack, Scratch };
  Kind kind;
  vec2 from;
  vec2 to;
  float strength;  ///< From 0 to 1.
};

/// The cracks and scratches in the fixed ice. When there are too many, the oldest go.
class IceMarks {
 public:
  explicit IceMarks(std::function<bool(vec2)> hasIce) : hasIce_(std::move(hasIce)) {}

  void add(const IceMark& mark);
  /// Adds a scratch, or lengthens the one that it goes on from.
  void scratch(vec2 from, vec2 to, float strength);
  /// Starts a crack, which wanders and forks as it runs out over the next steps.
  void startCrack(vec2 from, vec2 direction, float length, float strength);
  void step(float seconds);
  /// Wears every mark down as so many metres melt off the ice.
  void melt(float metres);
  void eraseIn(std::span<const vec2> outline);
  void clear();

  [[nodiscard]] std::span<const IceMark> all() const { return marks_; }
  [[nodiscard]] bool atRest() const { return tips_.empty(); }
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

 private:
  struct Tip {
    vec2 at;
    vec2 direction;
    float left;  ///< The metres that it has yet to run.
    float strength;
    float wait;  ///< Seconds until its next stretch.
  };

  std::function<bool(vec2)> hasIce_;
  std::vector<IceMark> marks_;
  std::vector<Tip> tips_;
  float melted_ = 0;  ///< Metres that have not yet been taken off the marks.
  Random random_{22};
  std::uint64_t revision_ = 0;
};

}  // namespace thaw::water
