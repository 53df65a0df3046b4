#pragma once

#include <functional>

#include "stage/view.hpp"
#include "stage/world.hpp"

namespace thaw::render {

/// The sun's shadow map, for common/shadow.glsl: three cascades that keep their size and move in whole texels, so
/// that shadows hold still as the camera moves.
class Shadows {
 public:
  static constexpr int kCascades = 3;
  /// Draws the casters that a published view of the sun's sees, for a cascade; 0 is the finest.
  using Casters = std::function<void(gl::Pass&, const stage::View&, int cascade, float texel)>;

  /// `nearest` is about how far the first thing in view is from the eye. With no `casters`, everything is lit.
  void draw(gl::Device& device, const stage::View& view, vec3 sunDirection, float nearest, stage::Quality quality,
            const Casters& casters);

  [[nodiscard]] const gl::Texture& map() const { return map_; }

 private:
  gl::Texture map_;
};

}  // namespace thaw::render
