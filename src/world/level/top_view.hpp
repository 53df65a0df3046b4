#pragma once

#include "world/level/snow_page.hpp"

namespace thaw::scene {

/// A level seen from straight above, over one page and its apron: the highest face at each texel.
class TopView {
 public:
  struct Top {
    vec2 slope{0};
    float holds = 0;  ///< The share of the snow that stays on it, from its steepness.
    const LevelFace* face = nullptr;
  };
  struct Border {
    float reach;   ///< From 0 at the texel to 1 at its neighbour.
    vec2 outward;  ///< The unit normal of the face's edge.
  };

  TopView(const Scene& scene, const SnowGrid& grid, ivec2 place, std::span<const LevelFace> faces);

  [[nodiscard]] int indexOf(ivec2 texel) const { return texel.y * side + texel.x; }
  /// Where the face at a texel ends, on the way to the neighbour at `direction`.
  [[nodiscard]] Border borderOf(ivec2 texel, ivec2 direction) const;

  const int side;
  const ivec2 origin;          ///< Its first texel, counted from the world's.
  std::vector<float> heights;  ///< kNoLevel or less where there is no face.
  std::vector<Top> tops;
  std::vector<bool> walled;  ///< A wall rises from the face, within a texel.

 private:
  /// X and Z in this view's texels, and Y in metres. Seen from outside, the corners run counter-clockwise.
  using Corners = std::array<vec3, 3>;

  [[nodiscard]] Corners cornersOf(const LevelFace& face) const;
  /// Returns whether the face is steep enough to count as a wall.
  bool rasterise(const LevelFace& face);
  void leaveOutBuried();
  void leaveOutSlivers();
  void leaveOutBevels();
  void markWall(const Corners& corners);

  const Scene& scene_;
  SnowGrid grid_;
};

}  // namespace thaw::scene
