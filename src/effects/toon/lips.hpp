#pragma once

#include "effects/toon/refine.hpp"

namespace thaw::toon {

/// Finds the borders of a mesh's smooth regions, and hangs lips from them.
class LipBuilder {
 public:
  LipBuilder(CoverMesh& mesh, bool upright);

  /// A narrow region, such as a ledge or a button, carries cover no deeper than it is wide.
  void limitDepth(const Triangles& finest);
  /// The triangles of each part's lips at one level of detail. Their vertices are added to the mesh.
  Triangles lipsOf(const Triangles& triangles);
  /// Makes all the copies of a vertex agree, so that they rise together. Call it last.
  void finish();

 private:
  [[nodiscard]] std::uint64_t keyOf(std::uint32_t a, std::uint32_t b) const {
    return (std::uint64_t{leaders_[a]} << 32U) | leaders_[b];
  }
  /// Hangs a lip from the edge from `a` to `b` of the triangle whose other corner is `third`.
  void addLip(std::uint32_t a, std::uint32_t b, std::uint32_t third, std::vector<std::uint32_t>& out);
  /// The first of the copies of a vertex that form the rings of its lip.
  std::uint32_t ringsOf(std::uint32_t vertex);

  CoverMesh& mesh_;
  bool upright_;
  std::vector<std::uint32_t> leaders_;
  std::vector<std::uint32_t> lips_;  ///< A vertex's first ring, or 0.
};

}  // namespace thaw::toon
