#pragma once

#include <string>
#include <vector>

#include "base/mesh.hpp"

namespace thaw::io {

enum class Interpolation : std::uint8_t { Linear, Step, Cubic };

/// One value over time. A rotation is a quaternion, as (x, y, z, w).
struct Curve {
  std::vector<float> seconds;
  std::vector<vec4> values;
  Interpolation interpolation = Interpolation::Linear;
  std::vector<vec4> tangents{};  ///< For a cubic curve: each key's slope on the way in and then out, per second.
};

/// How one node moves. No curve is empty.
struct Track {
  std::size_t node;
  Curve position;
  Curve rotation;
  Curve scale;
};

/// How the weight of one morph target changes. It is the curve's x, counted from the weight that the mesh has at rest.
struct MorphTrack {
  std::size_t target;
  Curve weight;
};

struct Clip {
  std::string name;
  float seconds = 0;
  std::vector<Track> tracks;
  std::vector<MorphTrack> morphTracks{};
};

/// A model's skeleton and clips.
struct Rig {
  struct Node {
    int parent;  ///< An earlier node, or -1.
    mat4 rest;   ///< To its parent's space.
  };
  struct Joint {
    std::size_t node;
    mat4 nodeFromMesh;
  };
  /// A vertex that animated morph targets move. It is bound to a joint of its own, which pose() moves by the targets
  /// and then by the vertex's bones. So all that draws a skinned mesh draws its morphing too.
  struct MorphedVertex {
    std::size_t joint;
    SkinWeights bones;
    vec3 position;
    vec3 normal;
    std::size_t offsetCount;  ///< How many of `morphOffsets` are its own. They follow those of the vertex before it.
  };
  /// What one morph target adds to one vertex at full weight.
  struct MorphOffset {
    std::size_t target;
    vec3 position;
    vec3 normal;
  };
  /// A moment of a clip; with no clip, the rest pose.
  struct Moment {
    const Clip* clip = nullptr;
    float seconds = 0;
  };

  std::vector<Node> nodes;
  std::vector<Joint> joints;
  std::vector<Clip> clips;
  std::size_t morphTargets = 0;
  std::vector<MorphedVertex> morphedVertices{};
  std::vector<MorphOffset> morphOffsets{};
  std::vector<std::string> names{};  ///< One for each node. They may be empty, and may repeat.

  /// Each node's transform to the model's space.
  [[nodiscard]] std::vector<mat4> transformsAt(Moment moment) const;
  /// The joint matrices at `moment`, blended by `share` towards those at `other`.
  [[nodiscard]] std::vector<mat4> pose(Moment moment, Moment other, float share) const;
  [[nodiscard]] std::vector<mat4> pose(Moment moment) const { return pose(moment, moment, 0); }
};

/// Scales, then rotates by the quaternion (x, y, z, w), then moves.
mat4 composeTransform(vec3 position, vec4 rotation, vec3 scale);

/// Adds a key to each of the track's curves, so that they give `transform` then.
void addKey(Track& track, float seconds, const mat4& transform);
/// The rotation in a transform. Mirroring counts as a scale of -1 along X.
mat3 rotationOf(const mat4& transform);

inline int strongestJoint(const SkinWeights& skin) {
  int strongest = 0;
  for (int i = 1; i < 4; ++i) strongest = skin.weights[i] > skin.weights[strongest] ? i : strongest;
  return skin.joints[strongest];
}

inline mat4 blendJoints(const std::vector<mat4>& joints, const SkinWeights& skin) {
  mat4 sum(0);
  for (int i = 0; i < 4; ++i) sum += joints[skin.joints[i]] * skin.weights[i];
  return sum;
}

}  // namespace thaw::io
