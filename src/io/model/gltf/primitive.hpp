#pragma once

#include "io/model/gltf/nodes.hpp"
#include "io/model/textures.hpp"

namespace thaw::io::model::gltf {

/// How many triangles a primitive has. Points and lines have none.
std::size_t trianglesOf(const File& file, const tinygltf::Primitive& primitive);

/// One primitive of a node's mesh, with its morph targets at their resting weights.
class Primitive {
 public:
  /// `source` must have triangles.
  Primitive(const File& file, int node, const tinygltf::Primitive& source, int uvSet);

  [[nodiscard]] Surface& surface() { return surface_; }

  /// Each vertex's four strongest bones. The skin's `bones` joints follow `ownJoint` in the rig.
  [[nodiscard]] std::vector<SkinWeights> readSkin(std::size_t ownJoint, std::size_t bones, Warnings& warnings) const;

  /// Binds each vertex that an animated morph target moves to a new joint, as Rig::MorphedVertex describes. It changes
  /// the surface's skin, which must be filled in. The surface is about to be added at `placement`.
  void bindMorphs(Nodes& nodes, const mat4& placement, Warnings& warnings);

 private:
  using Attributes = std::map<std::string, int>;

  /// One value for each vertex that the triangles use, or none if there is no such attribute.
  template <class T>
  [[nodiscard]] Strided<T> read(const Attributes& attributes, const std::string& name) const;
  /// The same for an attribute of the primitive itself, with the morph targets added at their resting weights.
  template <class T>
  [[nodiscard]] Strided<T> readAtRest(const std::string& name) const;
  void readCorners();

  const File& file_;
  int node_;
  const tinygltf::Primitive& source_;
  std::size_t storedVertices_;
  std::vector<std::uint32_t> used_;  ///< The stored vertices that the triangles use. It is empty if all are taken.
  Surface surface_;
};

}  // namespace thaw::io::model::gltf
