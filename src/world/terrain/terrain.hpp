#pragma once

#include <optional>
#include <vector>

#include "world/scene/description.hpp"

namespace thaw::scene {

/// The untouched ground, sampled on a grid that is dense at the origin and thins out towards the horizon.
/// common/terrain.glsl reads the same grid.
class Terrain {
 public:
  struct Sample {
    float height;  ///< Of the snow's surface, or of bare ground.
    vec2 slope;
    float cover;  ///< The snow's depth as a share of its full depth: 0 at the shore and under water.
    float shore;  ///< Like `cover`, but not clamped: -0.3 at the waterline and -2 at 34 cm under water.
  };
  struct Extremes {
    float lowest = 1e30F;
    float highest = -1e30F;
    float steepest = 0;

    void add(const Extremes& other);
  };
  /// The grid spans this far from the origin, in both directions of X and Z.
  static constexpr float kReach = 2048;
  /// Grid spacing grows as sqrt(x² + kCore²).
  static constexpr float kCore = 14;

  /// Snow drifts up against each of `drifts`: (x, z, radius).
  Terrain(Landscape landscape, const std::vector<WaterBody>& water, const std::vector<vec3>& drifts = {});

  [[nodiscard]] bool exists() const { return exists_; }
  [[nodiscard]] Sample at(vec2 point) const;
  [[nodiscard]] float height(vec2 point) const { return at(point).height; }
  /// Conservative bounds on the height and the slope within a rectangle.
  [[nodiscard]] Extremes extremes(vec2 min, vec2 max) const;
  /// The depth of the deepest pond whose shore may cross a square, or 0.
  [[nodiscard]] float deepestPondAcross(vec2 corner, float size) const;
  [[nodiscard]] std::optional<vec3> hit(const Ray& ray) const;

  /// side() rows of side() samples, as (height, slope X, slope Z, cover). Below 0, cover says how wet it is.
  [[nodiscard]] const std::vector<vec4>& grid() const { return grid_; }
  [[nodiscard]] int side() const { return side_; }

 private:
  [[nodiscard]] vec2 cellOf(vec2 point) const;
  void buildRanges();

  bool exists_;
  std::vector<WaterBody> water_;
  int side_;
  std::vector<vec4> grid_;
  std::vector<std::vector<Extremes>> ranges_;  ///< A min-max pyramid, for blocks of 1, 2, 4... samples a side.
};

}  // namespace thaw::scene
