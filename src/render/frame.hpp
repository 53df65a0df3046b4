#pragma once

#include "effects/snow/pack/textures.hpp"
#include "render/ice/snow_on_ice.hpp"
#include "render/level/level.hpp"
#include "render/lighting.hpp"
#include "render/meshes/objects.hpp"
#include "render/meshes/roofs.hpp"
#include "render/occlusion.hpp"
#include "render/particles.hpp"
#include "render/post.hpp"
#include "render/reflections.hpp"
#include "render/shadows.hpp"
#include "render/temporal.hpp"
#include "render/terrain/ground.hpp"
#include "render/terrain/height_map.hpp"
#include "render/terrain/material_maps.hpp"
#include "render/water/surface.hpp"

namespace thaw::render {

/// The state that the simulation steps update and a frame draws.
struct Effects {
  const HeightMap& terrain;
  snow::Field& field;
  const snow::PackTextures& pack;
  Objects& objects;
  WaterInteraction& interaction;
  Particles& particles;
  Occlusion& occlusion;
};

/// Draws pictures of the world.
class Frame {
 public:
  /// What a picture is for. `Masks` also draws the cover mask and the foam mask. `Run` is a live frame after the first,
  /// for which it is worth compiling more programs and caching more in order to draw faster.
  enum class Use : std::uint8_t { Still, Masks, Run };

  Frame(gl::Device& device, Meshes& meshes, const SceneState& world, const Effects& effects);

  /// Call it when the scene's terrain has changed.
  void takeTerrain(const scene::Terrain& terrain) { ground_.takeTerrain(terrain); }

  /// Draws the scene in linear HDR light, before post-processing.
  const gl::Texture& drawLight(const SceneState& world, const scene::Camera& camera, const View& view, Use use);
  /// Draws a picture for display. It stays valid until the next call.
  const gl::Texture& draw(const SceneState& world, const scene::Camera& camera, ivec2 size, Use use = Use::Still);
  /// Like draw(), but with TAA if that is chosen, so the picture may build on those before it. `scale` times as many
  /// pixels are drawn each way. TAA brings them up to `size`, or as near as it can; without it, the picture stays
  /// small.
  const gl::Texture& drawLive(const SceneState& world, const scene::Camera& camera, ivec2 size, float scale);

  /// What render/level/field.glsl reads.
  gl::Inputs levelInputs(const scene::Scene& scene) { return level_.inputs(scene); }

  [[nodiscard]] const gl::Texture& depth() const { return depth_; }
  [[nodiscard]] const gl::Texture& coverMask() const { return coverMask_; }
  [[nodiscard]] const gl::Texture& foamMask() const { return foamMask_; }
  [[nodiscard]] const gl::Texture& shadowMap() const { return shadows_.map(); }
  /// The planar reflection of the lowest water in the last picture. It is empty if that picture needed none.
  [[nodiscard]] const gl::Texture& reflection() const { return reflections_.lowest(); }

 private:
  gl::Inputs drawShadows(const SceneState& world, const scene::Camera& camera, const View& view, vec3 sun,
                         const gl::Inputs& land);
  gl::Inputs drawOcclusion(const SceneState& world, const View& view, const gl::Inputs& land);
  const std::map<float, gl::Texture>& drawReflections(const SceneState& world, const View& view,
                                                      const gl::Inputs& surroundings, Use use);
  /// It needs no shadows, and so comes first: it keeps the GPU busy while the CPU lists the shadows' casters.
  void drawGroundDepth(const View& view, const gl::Texture& depth, gl::Rect rect, const gl::Inputs& land);
  void drawOpaque(const SceneState& world, const View& view, const gl::Target& target, gl::Rect rect,
                  const gl::Inputs& surroundings, Objects::Output output);

  gl::Device& device_;
  Effects effects_;
  Lighting lighting_;
  Shadows shadows_;
  Roofs roofs_;
  Ground ground_;
  Level level_;
  IceSnow iceSnow_;
  MaterialMaps maps_;
  WaterSurface water_;
  Post post_;
  Temporal temporal_;
  std::uint64_t valuesRevision_ = 0;
  bool running_ = false;  ///< A live frame has been drawn.
  gl::Texture light_;
  gl::Texture depth_;
  Reflections reflections_;
  gl::Texture coverMask_;
  gl::Texture foamMask_;
};

}  // namespace thaw::render
