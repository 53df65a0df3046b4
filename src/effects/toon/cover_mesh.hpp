#pragma once

#include <algorithm>

#include "base/mesh.hpp"

namespace thaw::toon {

/// A vertex as effects/toon/vertex_inputs.glsl reads it. A region is a smooth part of the surface, between creases.
struct CoverVertex {
  vec3 position;
  float glow;
  vec3 normal;
  float capacity;    ///< The deepest cover it can carry: 0 where no lip would close the gap, -1 if always sheltered.
  vec3 coverNormal;  ///< The normal, smoothed within its region.
  float lipRing;     ///< 0 on the surface; 1 to kLipRings down a lip.
  vec3 hull;         ///< The outline's offset, which moves every face at this position out by 1. Zero for no line.
  float sharpness;   ///< 1 at a crease, and 0 on a smooth surface.
  vec4 uv;           ///< Its own, and one that is shared across texture seams.
  vec3 outward;      ///< On a lip, the direction away from its region.
  std::array<std::uint8_t, 4> color;  ///< sRGB and opacity. An alpha of kPackedSnowAlpha marks packed snow.
};

/// A mesh made ready to carry cover. Its long edges are split, so that the cover has vertices to live on. Each region
/// is bordered by a lip: strips of no area, which open into the cover's rounded edge when the region rises.
struct CoverMesh {
  static constexpr int kLipRings = 3;
  static constexpr std::uint32_t kLipIndices = 6 * kLipRings;

  /// One part's indices. Those of its lips come last, the deepest lip first.
  struct Run {
    std::uint32_t first;
    std::uint32_t surfaceCount;
    std::vector<float> lipDepths;

    /// The number of indices up to the last lip that can be deeper than `depth`.
    [[nodiscard]] std::size_t countDownTo(float depth) const {
      return surfaceCount +
             kLipIndices * (std::ranges::lower_bound(lipDepths, depth, std::greater()) - lipDepths.begin());
    }
  };
  /// A level of detail. All levels share the vertices, and so the cover's weights.
  struct Level {
    float edge;             ///< The length of edge that it was refined to.
    float error = 0;        ///< How far simplifying may have taken it from the mesh.
    std::vector<Run> runs;  ///< One for each of the mesh's parts.
  };

  std::vector<CoverVertex> vertices;
  std::vector<SkinWeights> skin;
  std::vector<std::uint32_t> indices;
  std::vector<Level> levels;   ///< The mesh as given, and then ever finer.
  std::vector<Level> simpler;  ///< Ever simpler than the mesh.
  std::vector<Level> casters;  ///< Ever simpler too, for shadow maps. They have no creases, seams or lips.
  float typicalEdge = 0;       ///< The length of an edge of the mesh as given.
};

/// Where a mesh needs lips.
enum class Lips : std::uint8_t {
  AllRound,  ///< At every crease.
  OnTop,     ///< At the creases of what faces up. The mesh must stand upright.
  Capped,    ///< There, and round a snow cap that ends where a smooth surface grows too steep.
  Bare       ///< Nowhere, as it never has cover. It gets only its vertices, and the caller adds the triangles.
};

/// Refinement adds about `spareTriangles` at most.
CoverMesh makeCoverMesh(const Mesh& source, std::size_t spareTriangles, Lips wanted);

}  // namespace thaw::toon
