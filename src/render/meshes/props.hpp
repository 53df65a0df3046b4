#pragma once

#include <map>

#include "effects/toon/cover.hpp"
#include "effects/toon/material.hpp"
#include "render/meshes.hpp"
#include "render/meshes/mesh_cache.hpp"
#include "render/scene_state.hpp"

namespace thaw::render {

/// Layers, glow or a fourth band.
inline bool hasExtras(const toon::Params& params) {
  return params.layer1Amount + params.layer2Amount + params.snowGlow > 0 || params.bands > 3;
}

/// The linear colour that multiplies the object's own.
vec3 tintOf(const scene::Object& object, const toon::Params& shared);

/// Where the object's mesh needs lips, for cover that comes from a direction.
toon::Lips lipsFor(const scene::Object& object, const toon::Params& params, vec3 coverFrom);

/// The material of all objects that override the same parameters in the same way, with its images.
struct PropMaterial : toon::Material {
  std::array<std::shared_ptr<const gl::Texture>, 4> maps;  ///< In the order of mapPaths(). White where there is none.

  [[nodiscard]] std::array<const std::string*, 4> mapPaths() const {
    return {&params.baseMap, &params.ramp, &params.snowRamp, &params.guideMap};
  }
  [[nodiscard]] bool hasMaps() const;
  [[nodiscard]] bool hasExtras() const { return render::hasExtras(params); }
  /// Whether it has something that light at the vertices cannot show.
  [[nodiscard]] bool needsPixels() const { return hasMaps() || hasExtras() || params.view != toon::DebugView::Shaded; }
  /// What render/meshes/params.glsl reads.
  [[nodiscard]] gl::Inputs inputs() const;
};

/// What the renderer keeps for one object of the scene.
struct alignas(64) Prop {
  std::uint32_t id = 0;
  float ground = 0;  ///< The height of the ground that it is rooted in, or far below it.
  toon::Cover cover;
  vec3 tint{1};
  toon::Lips lips = toon::Lips::AllRound;
  bool meshFits = false;  ///< Its mesh has those lips.
  std::shared_ptr<const PreparedMesh> mesh;
  std::shared_ptr<const PropMaterial> material;
  mat4 transform{1};  ///< At the last change to the scene.
  Box bounds;         ///< At the last change to the scene, with room for any pose.

  /// A level has the ground's snow, and no cover.
  [[nodiscard]] bool isLevel() const { return mesh->clusters.has_value(); }
};

/// Whether the dust is meant for the object, or else lands on it.
bool touches(const scene::Dust& dust, const scene::Object& object);

/// One Prop for each of the scene's objects, in their order.
class Props {
 public:
  /// Follows edits to the scene and the parameters. Returns whether there were any. Throws BadInput for an image that
  /// cannot be read.
  bool sync(const SceneState& world);
  /// Starts to make, in the background, the meshes that the first sync() will need.
  void anticipate(const SceneState& world);
  /// Whether new meshes are on their way.
  [[nodiscard]] bool busy() const { return meshes_.busy(); }

  /// A prop that needs other lips keeps its old mesh until the new one has been made.
  bool inBackground = false;
  std::vector<Prop> list;
  /// The space that objects left or took in the last sync() that found edits.
  std::vector<Box> disturbed;

 private:
  std::shared_ptr<const PropMaterial> makeMaterial(const SceneState& world, const params::Overrides& overrides);
  /// One for each of the scene's objects. Those with the same parameters share theirs.
  std::vector<std::shared_ptr<const PropMaterial>> makeMaterials(const SceneState& world);
  /// Gives a mesh to each prop whose own does not fit.
  void addMeshes(std::span<const scene::Object> objects, std::vector<Prop>& props);

  std::optional<std::pair<std::uint64_t, std::uint64_t>> revisions_;
  MeshCache meshes_;
  std::map<std::string, std::weak_ptr<const gl::Texture>> images_;
};

}  // namespace thaw::render
