#pragma once

#include <unordered_map>

#include "gl/pass.hpp"
#include "gl/skinning.hpp"
#include "world/scene/object.hpp"

namespace thaw::render {

struct PreparedMesh;

inline bool isPosed(const scene::Object& object) { return !object.joints.empty() && !object.mesh().skin.empty(); }

/// Whether cover settles on the object in its current pose. The walker is posed only for the frames that are drawn, so
/// cover settles on its rest pose.
inline bool settlesPosed(const scene::Object& object) { return isPosed(object) && !object.model->rig.nodes.empty(); }

/// The bare shapes of the scene's meshes on the GPU, uploaded on first use and freed once no object has them.
class Meshes {
 public:
  explicit Meshes(gl::Device& device) : device_(device) {}

  /// Uploads the object's mesh and brings its skinned pose up to date. It may run a pass, so call it outside one.
  /// Any `otherJoints` replace the object's own until the next call.
  void prepare(const scene::Object& object, const std::vector<mat4>& otherJoints = {});
  /// Draws all of a prepared object's triangles with the program in use. The vertex shader gets the posed position in
  /// the mesh's space as `layout(location = 0) in vec3`.
  void drawPositions(gl::Pass& pass, const scene::Object& object);
  /// Like drawPositions(), in the rest pose. It needs no prepare().
  void drawUnposed(gl::Pass& pass, const scene::Object& object);
  /// Like drawUnposed(). Of a level, it draws only what a map of `side` texels, from -1 to 1 in X and Y, can show.
  void drawIntoMap(gl::Pass& pass, const scene::Object& object, const mat4& mapFromMesh, int side);
  /// Lets drawIntoMap() use a level's clusters, until the next keepOnly().
  void useClusters(const std::shared_ptr<const PreparedMesh>& level);
  /// Frees what belongs to objects that are not among `objects`, which are in order of id.
  void keepOnly(std::span<const scene::Object> objects);

 private:
  struct Positions {
    std::shared_ptr<const io::Model> model;
    gl::Buffer buffer{"mesh positions"};
    gl::VertexArray array;
  };
  struct Shared : Positions {
    gl::Buffer indices{"mesh indices"};
    gl::Buffer skin;
  };
  struct Posed : Positions {
    std::optional<std::uint64_t> poseCount;
  };
  struct Clustered {
    std::shared_ptr<const PreparedMesh> mesh;
    gl::VertexArray array;
  };

  const Shared& sharedFor(const scene::Object& object);

  gl::Device& device_;
  std::unordered_map<const io::Model*, Shared> shared_;
  std::unordered_map<std::uint32_t, Posed> posed_;
  std::unordered_map<const io::Model*, Clustered> clustered_;
  gl::JointTexture joints_;
};

}  // namespace thaw::render
