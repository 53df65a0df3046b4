#pragma once

#include <map>

#include "io/model/gltf/file.hpp"

namespace thaw::io::model::gltf {

/// A file's nodes and clips as a Rig. Nodes are told apart by their index, so their names may repeat.
struct Nodes {
  explicit Nodes(const File& file);

  /// The rig's node for one of the file's.
  [[nodiscard]] std::size_t placeOf(int node) const { return itemOf(places, node, "node"); }

  Rig rig;                          ///< It has no joints yet.
  std::vector<mat4> globals;        ///< For each of the rig's nodes, its transform at rest.
  std::vector<std::size_t> places;  ///< For each of the file's nodes.
  std::vector<int> shown;           ///< The file's nodes that are in its scene and visible.
  /// The rig's number for each morph target that a clip moves, by the file's node and the target's number there.
  std::map<std::pair<int, std::size_t>, std::size_t> animatedTargets;
};

/// The weight that a morph target of a node's mesh has at rest.
float restWeight(const File& file, const tinygltf::Node& node, std::size_t target);

/// The transform of each copy of a node's mesh, within the node. Without EXT_mesh_gpu_instancing there is one copy.
std::vector<mat4> instancesOf(const File& file, const tinygltf::Node& node);

}  // namespace thaw::io::model::gltf
