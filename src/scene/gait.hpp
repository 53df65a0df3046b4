#pragma once

#include <array>
#include <functional>
#include <vector>

#include "base/math.hpp"

namespace thaw::scene {

/// A foot that came down, or pushed off.
struct Footfall {
  enum class Kind : std::uint8_t { Left, Right, Toe };
  Kind kind;
  vec3 at;  ///< The middle of the whole sole, on the floor; also for Toe, which comes as the foot pushes off.
  float heading;
  float running;  ///< 0 at a walk, 1 at a run.
};

/// Walks the skinned mesh of the shape "walker". A foot stays exactly where it was planted until it lifts.
class Gait {
 public:
  /// Half the length of the sole, at scale 1.
  static constexpr float kSoleHalfLength = 0.15F;

  struct Body {
    vec2 at;
    float heading;
    vec2 velocity;
    float scale;
  };
  /// The height at which a sole rests.
  using Floor = std::function<float(vec2)>;

  /// Advances by `seconds`, adding the feet that came down. The first call stands the figure where `body` is.
  void step(float seconds, const Body& body, const Floor& floor, std::vector<Footfall>& footfalls);

  /// The mesh's joint matrices, for a mesh that is drawn with `transform`.
  [[nodiscard]] std::vector<mat4> joints(const mat4& transform) const;
  /// Both ankles, in the world.
  [[nodiscard]] std::array<vec3, 2> feet() const;
};

}  // namespace thaw::scene
