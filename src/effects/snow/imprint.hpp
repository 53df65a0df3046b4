#pragma once

#include <functional>
#include <memory>
#include <span>

#include "base/image.hpp"
#include "effects/snow/params.hpp"
#include "gl/pass.hpp"

namespace thaw::snow {

/// How deep something presses at each point of its underside: a boot's sole, or a mesh seen from below. Its space has
/// +Y along the heading and +X to the left of that, in metres. An imprint does not depend on the parameters that shape
/// a mark; its walls are added when it is drawn.
class Imprint {
 public:
  /// A mesh that leans into the snow.
  struct Underside {
    mat4 stance;     ///< From the mesh's space to a frame that stands on the floor of the mark, with +Z ahead.
    Box bounds;      ///< In that frame, of the part that presses.
    float strength;  ///< What the mesh presses at height 0.
    float height;    ///< What is this far up no longer presses.
    /// Draws the triangles with the program in use, which takes positions at location 0.
    std::function<void(gl::Pass&)> draw;
  };
  struct Placed {
    Imprint* imprint;
    vec2 at;
    float heading;
  };
  /// The imprint with its walls. Texels hold the strength pressed. Outside the rim they carry on below 0 at the wall's
  /// slope, and so tell the distance from it.
  struct Walls {
    gl::Texture texture;
    vec2 centre;
    vec2 halfSize;
  };

  /// From a square of depths, 0 to 1, whose first row is the front: see brushes.hpp.
  static std::shared_ptr<Imprint> ofImage(const FloatImage& depths);
  static std::shared_ptr<Imprint> ofMesh(gl::Device& device, const Underside& mesh, float texel);
  /// The deepest of some meshes' imprints, as one that lies at `at` with heading 0.
  static std::shared_ptr<Imprint> ofMany(gl::Device& device, std::span<const Placed> parts, vec2 at);

  /// The centre and the half-size of what presses.
  [[nodiscard]] vec2 coreCentre() const { return coreCentre_; }
  [[nodiscard]] vec2 core() const { return core_; }
  /// The strength of the deepest texel.
  [[nodiscard]] float deepest() const { return deepest_; }
  [[nodiscard]] bool isImage() const { return isImage_; }
  /// The strength that its walls lose for each metre out.
  [[nodiscard]] float wallSlope(const FieldParams& params) const;

  /// Makes the walls if they are not those of these parameters. It may run a pass, so call it outside one.
  const Walls& walls(gl::Device& device, const FieldParams& params);
  void dropWalls() { walls_ = {}; }
  /// Gives up its textures, and keeps only the texels that press, in main memory.
  void pack();

 private:
  const gl::Texture& contact();

  vec2 corner_{0};  ///< Of the first texel.
  vec2 texel_{0};
  gl::Texture contact_;
  Pixels<std::uint16_t> packed_{ivec2(0), 1};
  vec2 coreCentre_{0};
  vec2 core_{0};
  float deepest_ = 1;
  bool isImage_ = false;
  Walls walls_;
  vec2 wallsMadeFor_{0};  ///< Their slope and their reach.
};

}  // namespace thaw::snow
