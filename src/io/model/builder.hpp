#pragma once

#include <cstring>
#include <functional>

#include "io/model.hpp"

/// What the readers of all formats share: joining a file's surfaces into one Mesh, and binding them to one Rig.
namespace thaw::io::model {

/// Values that lie a fixed number of bytes apart, usually in a library's own memory.
template <class T>
struct Strided {
  const void* start = nullptr;
  std::size_t count = 0;
  std::size_t stride = sizeof(T);
  std::shared_ptr<const void> owner{};  ///< Holds the values if they had to be decoded.

  static Strided owning(std::vector<T> values) {
    const auto kept = std::make_shared<const std::vector<T>>(std::move(values));
    return {kept->data(), kept->size(), sizeof(T), kept};
  }
  [[nodiscard]] bool empty() const { return count == 0; }
  T operator[](std::size_t i) const {
    T value;
    std::memcpy(&value, static_cast<const char*>(start) + i * stride, sizeof value);
    return value;
  }
};

/// Each channel within 0 to 1. One that is not a number becomes 0.
inline vec3 unitColor(vec3 color) { return glm::mix(vec3(0), glm::min(color, 1.0F), glm::greaterThan(color, vec3(0))); }

struct Material {
  vec3 color{1};  ///< Linear.
  int uvSet = 0;
  mat3 uvTransform{1};  ///< From the file's texture coordinates to Vertex::uv.
  Part part;
};

/// Triangles with one material, as a file holds them. Each list is empty or has one entry for each position.
struct Surface {
  Strided<vec3> positions;
  Strided<vec3> normals;
  Strided<vec2> uvs;
  Strided<vec4> colors;  ///< Linear.
  std::vector<SkinWeights> skin;
  /// Appends three corners for each triangle, as indices into `positions`.
  std::function<void(std::vector<std::uint32_t>&)> appendCorners;
  bool repeatsVertices = false;  ///< The file gives each corner a vertex of its own, so equal ones are merged.
};

/// Makes room in an empty mesh, so that addSurface() need not move what it has added.
void reserveMesh(Mesh& mesh, std::size_t vertices, std::size_t triangles);

/// Appends a surface, transformed by `placement`. A missing normal is left as zero. Throws BadInput.
void addSurface(Mesh& mesh, const Surface& surface, const Material& material, const mat4& placement);

/// Transforms normals as `placement` transforms their surface, even if it flattens it. Lengths are not kept.
mat3 normalTransform(const mat4& placement);

/// Has `joint` pull a vertex by `weight`, if that is among the four strongest pulls. Returns the weight left out.
float addInfluence(SkinWeights& vertex, std::size_t joint, float weight);

/// Completes the joints of one mesh, which are those from `ownJoint` on: first the mesh's own node, then its bones.
/// Returns the placement that stands the mesh in the model's space, and makes the joints start from there. `globals`
/// has each node's transform at rest.
mat4 bindJoints(Rig& rig, std::size_t ownJoint, const std::vector<mat4>& globals);

/// Scales each vertex's weights to a sum of one. A vertex with no weight follows its first joint.
void normalizeWeights(std::vector<SkinWeights>& skin);

/// Moves a clip's first key to time 0, and sets its length.
void trimClip(Clip& clip);

}  // namespace thaw::io::model
