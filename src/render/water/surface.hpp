#pragma once

#include "effects/water/normal_map.hpp"
#include "render/ice/ice_surface.hpp"
#include "render/textures.hpp"
#include "render/tiles.hpp"
#include "render/water/interaction.hpp"
#include "render/water/mesh.hpp"
#include "render/water/waterlines.hpp"

namespace thaw::render {

/// Draws all water into the picture: bodies from above and from below, and streams and puddles from above.
class WaterSurface {
 public:
  /// A picture of the scene that the water needs, through View::mirroredIn().
  struct Mirror {
    float level;
    ivec2 size;
    gl::Rect needed;  ///< The part of it that the water will read.
  };

  /// What the frame has drawn before the water.
  struct Backdrop {
    const gl::Texture& color;                         ///< Linear HDR, Rgba16F, with the sky.
    const gl::Texture& depth;                         ///< Depth32F.
    const std::map<float, gl::Texture>& reflections;  ///< The pictures that mirrors() asked for, by level.
    gl::Inputs inputs;                                ///< The terrain, the noise, the sun's shadow and the roofs.
  };

  WaterSurface(gl::Device& device, Meshes& meshes)
      : device_(device), waterlines_{{{device, meshes}, {device, meshes}}}, mesh_(device) {}

  /// The reflections that this frame needs: one for each level at which it shows water.
  static std::vector<Mirror> mirrors(const SceneState& world, const View& view, WaterInteraction& interaction);
  /// Draws the water into the backdrop's colour and depth. `view` is the global one. With `foamMask` (R16F, cleared, of
  /// the view's size), it also writes all visible foam there.
  void draw(const SceneState& world, const scene::Camera& camera, const View& view, WaterInteraction& interaction,
            const Backdrop& backdrop, const gl::Texture* foamMask);

 private:
  enum class Side : std::uint8_t { Above, Below };

  /// What one side of one body is shaded from, and into.
  struct Shading {
    gl::Inputs inputs;
    const std::vector<WaterInteraction::Cascade>& cascades;
    gl::Options options;
    gl::Rect pixels;      ///< Of the body and its streams,
    gl::Rect bodyPixels;  ///< and of the body alone.
    const gl::Texture& color;
    const gl::Texture& surfaceDepth;
    const gl::Texture* reflection;
    const gl::Texture* foamMask;
    bool current;  ///< Some of it flows, or is a stream or a puddle.
    std::optional<IceSurface::Condition>
        ice;  ///< With this, some of it may be frozen over, and `inputs` has the IceMap's.
  };

  gl::Inputs normalMapFrom(const std::string& path);
  /// Copies the depth of the opaque scene, before the water's mesh is drawn over it.
  const gl::Texture& keepDepth(const gl::Texture& depth, gl::Rect rect, bool halved);
  void shade(const Shading& shading, Side side);
  void shadeWater(const Shading& shading, Side side);

  gl::Device& device_;
  std::array<Waterlines, 2> waterlines_;  ///< One for each cascade.
  WaterMesh mesh_;
  BodyBlock body_;
  scene::WaterBody noBody_{.open = true};  ///< It stands in where the picture has only streams and puddles.
  std::optional<Outline> noOutline_;
  ImageSlot image_;
  std::optional<water::NormalMap> normalMap_;
  std::optional<std::uint32_t> normalMapImage_;  ///< The id of the texture that it was drawn from.
  Tiles tiles_{"water tiles"};
  gl::Texture shaded_;
  gl::Texture sceneDepth_;
  std::optional<IceSurface> ice_;
  gl::Buffer windAmongIce_{"water wind"};
};

}  // namespace thaw::render
