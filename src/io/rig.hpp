#pragma once

#include <string>
#include <vector>

#include "base/mesh.hpp"

namespace thaw::io {

/// One value over time. A rotation is a quaternion, as (x, y, z, w).
struct Curve {
  std::vector<float> seconds;
  std::vector<vec4> values;
  bool stepped = false;
};

/// How one node moves. No curve is empty.
struct Track {
  std::size_t node;
  Curve position;
  Curve rotation;
  Curve scale;
};

struct Clip {
  std::string name;
  float seconds = 0;
  std::vector<Track> tracks;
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
  /// A moment of a clip; with no clip, the rest pose.
  struct Moment {
    const Clip* clip = nullptr;
    float seconds = 0;
  };

  std::vector<Node> nodes;
  std::vector<Joint> joints;
  std::vector<Clip> clips;

  /// The joint matrices at `moment`, blended by `share` towards those at `other`.
  [[nodiscard]] std::vector<mat4> pose(Moment moment, Moment other, float share) const;
  [[nodiscard]] std::vector<mat4> pose(Moment moment) const { return pose(moment, moment, 0); }
};

inline mat4 blendJoints(const std::vector<mat4>& joints, const SkinWeights& skin) {
  mat4 sum(0);
  for (int i = 0; i < 4; ++i) sum += joints[skin.joints[i]] * skin.weights[i];
  return sum;
}

}  // namespace thaw::io
