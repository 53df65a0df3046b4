#pragma once

#include <optional>

#include "io/rig.hpp"

namespace thaw::io {

/// Carries clips from one skeleton, the source, to another whose bones have the same names. The two may differ in
/// units, proportions, rest pose, the axes of their bones, and the nodes between their bones. So each bone follows its
/// twin in the model's space, and keeps its own length.
class Retargeter {
 public:
  /// Both rigs must outlive it. Throws BadInput if the source's clips are for another skeleton.
  Retargeter(const Rig& source, const Rig& target);

  /// One of the source's clips, as a clip of the target.
  [[nodiscard]] Clip carried(const Clip& clip) const;

 private:
  /// A node of the target that has a twin in the source.
  struct Bone {
    std::size_t node;
    std::size_t twin;
    std::optional<std::size_t> parent;  ///< The nearest bone above it, as an index into `bones_`.
    vec3 offset{0};                     ///< From that bone at rest, in the model's space.
    vec3 twinOffset{0};                 ///< The same between their twins.
    mat3 turn{1};                       ///< From the way that it rests to the way that its twin rests.
  };
  struct Pose {
    std::vector<mat4> locals;
    std::vector<mat4> globals;
  };

  void findBones();
  void measureScale();
  void alignRestPoses();
  [[nodiscard]] bool sharesAxesButNotPose() const;
  [[nodiscard]] float lowestLimb(const std::vector<mat4>& globals) const;
  /// The target's pose, given the source's transforms in its model's space.
  [[nodiscard]] Pose follow(const std::vector<mat4>& source) const;

  const Rig& source_;
  const Rig& target_;
  const std::vector<mat4> sourceRest_;
  const std::vector<mat4> targetRest_;
  std::vector<Bone> bones_;  ///< In the order of their nodes, so each follows its parent.
  float scale_ = 1;          ///< The target's units in one of the source's.
  float lift_ = 0;           ///< Keeps the feet on the floor where the two skeletons rest with differently bent legs.
};

}  // namespace thaw::io
