#pragma once

#include <algorithm>

#include "base/mesh.hpp"

namespace thaw::toon {

/// A vertex as effects/toon/vertex.glsl reads it.
struct FormVertex {
  vec3 position;
  float glow;
  vec3 normal;
  float holds;       ///< The deepest cover it can carry: 0 where no lip would close the gap, -1 if sheltered.
  vec3 coverNormal;  ///< Smooth within a patch: the surface between creases.
  float ring;        ///< 0 on the surface; 1 to kLipRings down the lip.
  vec3 hull;         ///< The offset that moves every face here out by 1.
  float sharpness;   ///< 1 at a crease.
  vec4 uv;           ///< Its own, and one that is shared across texture seams.
  vec3 outward;      ///< On a lip: away from its patch.
  std::array<std::uint8_t, 4> color;  ///< Alpha is 255 on packed snow, and else 0.
};

/// A mesh made ready to carry cover. It is refined, so that cover has vertices to live on, and each patch is hemmed
/// with a lip: strips of no area that open into the cover's rounded edge when the patch rises.
struct Form {
  static constexpr int kLipRings = 3;
  static constexpr std::uint32_t kLipIndices = 6 * kLipRings;

  /// One part's triangles. Those of its lips come last, the deepest lip first.
  struct Run {
    std::uint32_t first;
    std::uint32_t surfaceCount;
    std::vector<float> lipDepths;

    /// The indices up to the last lip that can be deeper than `depth`.
    [[nodiscard]] std::size_t countDownTo(float depth) const {
      return surfaceCount +
             kLipIndices * (std::ranges::lower_bound(lipDepths, depth, std::greater()) - lipDepths.begin());
    }
  };
  struct Level {
    float edge;             ///< The length of edge that it was refined to.
    float error = 0;        ///< How far simplifying may have taken it from the mesh.
    std::vector<Run> runs;  ///< One for each of the mesh's parts.
  };

  std::vector<FormVertex> vertices;
  std::vector<SkinWeights> skin;
  std::vector<std::uint32_t> indices;
  std::vector<Level> levels;   ///< The mesh as given, and then ever finer.
  std::vector<Level> simpler;  ///< Ever simpler than the mesh.
  std::vector<Level> casters;  ///< Ever simpler too, but with no creases, seams or lips: only their outline is right.
  float typicalEdge = 0;       ///< The length of the mesh's own.
};

/// Where a mesh needs lips.
enum class Lips : std::uint8_t {
  AllRound,  ///< At every crease.
  OnTop,     ///< At the creases of what faces up: the mesh stands upright.
  Brimmed    ///< There, and where a smooth surface grows too steep for deep cover.
};

/// Refinement adds about `spareTriangles` at most.
Form makeForm(const Mesh& mesh, std::size_t spareTriangles, Lips wanted);

}  // namespace thaw::toon
