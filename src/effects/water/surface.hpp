#pragma once

#include "effects/water/interaction.hpp"
#include "render/view.hpp"

namespace thaw::water {

/// What the frame has drawn before the water.
struct Backdrop {
  const gl::Texture& color;       ///< Linear HDR, Rgba16F, with the sky.
  const gl::Texture& depth;       ///< Depth32F.
  const gl::Texture* reflection;  ///< The scene through View::mirroredIn(), where mirror() asked for one.
};

/// Draws every water body, from above and from below.
class Surface {
 public:
  struct Mirror {
    float level;
    ivec2 size;
    gl::Rect needed;  ///< The part of it that the water will read.
  };

  Surface(gl::Device& device, render::Meshes& meshes);
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  ~Surface();

  /// The reflection that this frame needs, if any.
  static std::optional<Mirror> mirror(const render::SceneState& world, const render::View& view,
                                      Interaction& interaction);
  /// Draws the water into the backdrop's colour and depth. `view` is published. With `foamMask` (R16F, cleared, of the
  /// view's size), it also writes all visible foam there.
  void draw(const render::SceneState& world, const render::View& view, Interaction& interaction,
            const Backdrop& backdrop, const gl::Texture* foamMask);

 private:
  class Painter;
  std::unique_ptr<Painter> painter_;
};

}  // namespace thaw::water
