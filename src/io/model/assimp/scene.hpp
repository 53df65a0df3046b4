#pragma once

#include <assimp/scene.h>

#include <map>

#include "io/model/builder.hpp"
#include "io/model/textures.hpp"

/// The stages that turn Assimp's scene into a Model. Only this folder sees Assimp.
namespace thaw::io::model {

inline vec3 toVec3(const aiVector3D& v) { return {v.x, v.y, v.z}; }
inline vec3 toVec3(const aiColor3D& c) { return {c.r, c.g, c.b}; }
inline mat4 toMat4(const aiMatrix4x4& m) {
  return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

/// The scene's nodes, each after its parent, turned so that Y is up.
struct Hierarchy {
  explicit Hierarchy(const aiScene& scene);

  std::vector<const aiNode*> sources;
  std::vector<Rig::Node> nodes;
  std::vector<mat4> globals;
  std::map<std::string, std::size_t, std::less<>> byName;
};

std::vector<Clip> readClips(const aiScene& scene, const Hierarchy& hierarchy);

/// Adds the joints and the weights of the mesh on `node`. Returns the transform that takes its vertices to the model's
/// space.
mat4 readSkin(const aiMesh& source, std::size_t node, const Hierarchy& hierarchy, Rig& rig,
              std::vector<SkinWeights>& skin);

/// Every material, with its texture read once. One that cannot be read adds a warning.
std::vector<Material> readMaterials(const aiScene& scene, const Path& file, Textures& textures, Warnings& warnings);

}  // namespace thaw::io::model
