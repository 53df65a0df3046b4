#pragma once

#include "render/contact.hpp"
#include "render/lighting.hpp"
#include "render/particles.hpp"
#include "render/post.hpp"
#include "render/shadows.hpp"
#include "render/temporal.hpp"
#include "snow/ground.hpp"
#include "stage/overhead.hpp"
#include "toon/objects.hpp"
#include "water/surface.hpp"

namespace thaw::render {

/// The state that the steps leave for a frame to draw.
struct Effects {
  snow::Field& field;
  toon::Objects& objects;
  water::Interaction& interaction;
  Particles& particles;
  Contact& contact;
};

/// Draws pictures of the world.
class Frame {
 public:
  /// What a picture is for. `Masks` adds those of the cover and the foam. In a `Run` of live frames, it is worth
  /// compiling more programs, and keeping more, to draw faster.
  enum class Use : std::uint8_t { Still, Masks, Run };

  Frame(gl::Device& device, stage::Meshes& meshes, const stage::World& world, const Effects& effects);

  /// Draws linear light.
  const gl::Texture& drawLight(const stage::World& world, const scene::Camera& camera, const stage::View& view,
                               Use use);
  /// Draws a picture for display. It stays valid until the next call.
  const gl::Texture& draw(const stage::World& world, const scene::Camera& camera, ivec2 size, Use use = Use::Still);
  /// The same, but it may build on the pictures before it.
  const gl::Texture& drawLive(const stage::World& world, const scene::Camera& camera, ivec2 size);

  [[nodiscard]] const gl::Texture& depth() const { return depth_; }
  [[nodiscard]] const gl::Texture& coverMask() const { return coverMask_; }
  [[nodiscard]] const gl::Texture& foamMask() const { return foamMask_; }
  [[nodiscard]] const gl::Texture& shadowMap() const { return shadows_.map(); }
  /// Empty until a frame has needed one.
  [[nodiscard]] const gl::Texture& reflection() const { return reflection_; }

 private:
  void drawShadows(const stage::World& world, const scene::Camera& camera, const stage::View& view, vec3 sun);
  void clear(const gl::Texture& color, const gl::Texture& depth);
  const gl::Texture* drawReflection(const stage::World& world, const stage::View& view);
  void drawOpaque(const stage::View& view, const gl::Target& target, gl::Rect rect);

  gl::Device& device_;
  Effects effects_;
  Lighting lighting_;
  Shadows shadows_;
  stage::Roofs roofs_;
  snow::Ground ground_;
  water::Surface water_;
  Post post_;
  Temporal temporal_;
  std::uint64_t valuesRevision_ = 0;
  bool running_ = false;  ///< A live frame has been drawn.
  gl::Texture light_;
  gl::Texture depth_;
  gl::Texture reflection_;
  gl::Texture reflectionDepth_;
  gl::Texture coverMask_;
  gl::Texture foamMask_;
};

}  // namespace thaw::render
