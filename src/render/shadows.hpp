#pragma once

#include <functional>
#include <optional>

#include "render/scene_state.hpp"
#include "render/view.hpp"

namespace thaw::render {

/// The sun's cascaded shadow map, for common/shadow.glsl. Its three cascades keep their size and snap to whole texels,
/// so that shadows hold still as the camera moves. Static casters are cached, and drawn again when a cascade moves or
/// `stillRevision` changes. A heightmap has a fourth cascade, for the shadows of its hills.
class Shadows {
 public:
  struct Cascade {
    View view;    ///< The sun's view, which is already current.
    float texel;  ///< The size of a texel, in metres.
    bool coarsest;
    bool landOnly;  ///< Objects are too small to show in it.
    /// Whether a caster inside the box can shadow anything that samples this cascade.
    std::function<bool(const Box&)> needs;
  };
  struct Casters {
    std::function<void(gl::Pass&, const Cascade&)> still;
    /// Returns a box, in the cascade's clip space, that holds all that it drew.
    std::function<Box(gl::Pass&, const Cascade&)> moving;
    std::uint64_t stillRevision = 0;
    float reach = 0;  ///< Of the world, from the origin.
    Box hills;        ///< The land whose shadows are seen from afar, if there is any.
    /// The heights between which all shadows fall, if they are known.
    std::optional<vec2> layer;
  };

  /// `nearest` is about how far the first thing in view is from the eye. With no `casters`, everything is lit.
  /// Returns what common/shadow.glsl reads.
  gl::Inputs draw(gl::Device& device, const View& view, vec3 sunDirection, float nearest, Quality quality,
                  const Casters* casters);

  [[nodiscard]] const gl::Texture& map() const { return map_; }

 private:
  /// One cascade's cached depth of the static casters.
  struct Kept {
    gl::Texture depth;
    mat4 clipFromWorld{0};
    std::uint64_t revision = 0;
    gl::Rect differs;  ///< Where moving casters were drawn over its copy in the map.
  };

  void drawHills(gl::Device& device, const Cascade& cascade, const Casters& casters);

  gl::Texture map_;
  gl::Buffer block_{"shadow cascades"};
  std::array<Kept, kCascades> kept_;
  Kept hills_;  ///< Nothing is drawn over it, so it stays in the map and has no texture of its own.
};

/// The box round the land that is tall enough to cast shadows from afar. It is empty if there is none.
Box shadowingHills(const scene::Terrain& terrain);

/// Shadows::Casters::layer for a scene of low things on fairly level ground. It holds still as they move.
std::optional<vec2> shadowedLayer(const scene::Scene& scene, float snowDepth);

}  // namespace thaw::render
