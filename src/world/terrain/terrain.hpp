#pragma once

#include <optional>
#include <vector>

#include "world/terrain/flood.hpp"
#include "world/terrain/land.hpp"
#include "world/terrain/pages.hpp"

namespace thaw::scene {

/// The untouched ground: a land, with the scene's water. common/terrain.glsl reads the same nodes.
class Terrain {
 public:
  struct Sample {
    float height;  ///< Of the snow's surface, or of bare ground.
    vec2 slope;
    float cover;  ///< The snow's depth as a share of its full depth: 0 on cliffs, at the shore and under water.
    float shore;  ///< The cover that water leaves, but not clamped: -0.3 at the waterline and -2 at 34 cm under water.
  };
  using Extremes = scene::Extremes;

  /// Throws BadInput for a heightmap that cannot be read.
  Terrain(const TerrainSpec& spec, const std::vector<WaterBody>& water);
  /// The same terrain with other water. The two share their land.
  [[nodiscard]] Terrain withWater(const std::vector<WaterBody>& water) const;
  /// A heightmap gives the bare ground, and this much snow lies on top. A built-in landscape gives the snow's surface.
  void setSnowDepth(float metres);

  [[nodiscard]] bool exists() const { return spec() != TerrainSpec(Landscape::None); }
  [[nodiscard]] bool isHeightmap() const { return std::holds_alternative<Heightmap>(spec()); }
  [[nodiscard]] Sample at(vec2 point) const;
  [[nodiscard]] float height(vec2 point) const { return at(point).height; }
  /// The height without the snow that lies on top.
  [[nodiscard]] float bareHeight(vec2 point) const { return pages_.sample(point).height; }
  /// The bare height before ponds are dug.
  [[nodiscard]] float naturalHeight(vec2 point) const { return land_->sample(land_->layout().cellOf(point)).height; }
  /// The bare ground in which lakes are filled: see lakeOn(). The lattices refer to this terrain.
  [[nodiscard]] std::vector<HeightSamples> lattices() const;
  /// Conservative bounds on the height and the slope within a rectangle.
  [[nodiscard]] Extremes extremes(vec2 min, vec2 max) const;
  /// The depth of the deepest pond whose shore may cross a square, or 0.
  [[nodiscard]] float deepestPondAcross(vec2 corner, float size) const;
  [[nodiscard]] std::optional<vec3> hit(const Ray& ray) const;

  [[nodiscard]] const TerrainSpec& spec() const { return land_->spec; }
  /// The bodies of water, as fillLakes() leaves them.
  [[nodiscard]] std::span<const WaterBody> water() const { return water_; }
  /// The land's warnings, and what could not be filled as the scene asked.
  [[nodiscard]] const std::vector<std::string>& notices() const { return notices_; }
  /// The terrain spans this far from the origin, in both directions of X and Z.
  [[nodiscard]] float reach() const { return land_->layout().reach; }
  /// The box round the even part of its grid, which is all of a heightmap.
  [[nodiscard]] const Box& evenBounds() const { return evenBounds_; }
  /// How far full snow lies above the nodes' heights.
  [[nodiscard]] float snowOnTop() const { return snowOnTop_; }
  /// Above this height, snow outlasts a thaw.
  [[nodiscard]] float snowLine() const;
  [[nodiscard]] const Land& land() const { return *land_; }
  [[nodiscard]] const std::shared_ptr<const Land>& sharedLand() const { return land_; }
  [[nodiscard]] const TerrainPages& pages() const { return pages_; }

 private:
  Terrain(std::shared_ptr<const Land> land, std::vector<WaterBody> water);
  void buildRanges();

  std::shared_ptr<const Land> land_;
  std::vector<WaterBody> water_;
  TerrainPages pages_;
  std::vector<std::string> notices_ = land_->warnings;
  float snowOnTop_ = 0;
  Box evenBounds_;
  std::vector<std::vector<Extremes>> ranges_;  ///< A min-max pyramid, for blocks of 1, 2, 4... pages a side.
};

}  // namespace thaw::scene
