#pragma once

#include "render/meshes.hpp"
#include "render/scene_state.hpp"

namespace thaw::render {

inline bool overlap(const Box& a, const Box& b) {
  return glm::all(glm::lessThanEqual(a.min, b.max)) && glm::all(glm::lessThanEqual(b.min, a.max));
}

/// The walker is posed only for the frames that are drawn, so its cover falls on it at rest.
inline bool settlesPosed(const scene::Object& object) { return isPosed(object) && !object.model->rig.nodes.empty(); }

/// One object's view towards where its cover comes from.
struct Sky {
  std::size_t object;
  vec3 direction;
  Box bounds;
  std::vector<std::size_t> occluders;  ///< The objects that may be in the way, itself among them.

  /// To -1..1 across the bounds, and metres towards the sky.
  [[nodiscard]] mat4 fromWorld() const;
};

/// Height maps of what lies over objects, each fitted to its own object, as tiles of one texture.
class ShelterMap {
 public:
  ShelterMap(gl::Device& device, Meshes& meshes, int side)
      : device_(device), meshes_(meshes), texture_("shelter", ivec2(side), gl::Format::R32F, gl::Filter::Point) {}

  /// Draws `skies` into tiles of `tileSide` texels, row by row. They must fit.
  void draw(std::span<const Sky> skies, std::span<const scene::Object> objects, int tileSide);
  [[nodiscard]] gl::Rect tile(std::size_t index, int tileSide) const;
  [[nodiscard]] const gl::Texture& texture() const { return texture_; }

 private:
  gl::Device& device_;
  Meshes& meshes_;
  gl::Texture texture_;
};

/// The roofs that keep off flakes and rain: all that stands still within 64 m of the origin, from straight above.
class Roofs {
 public:
  Roofs(gl::Device& device, Meshes& meshes) : device_(device), meshes_(meshes) {}

  /// Returns what common/roofs.glsl reads. The map is drawn only while something falls.
  gl::Inputs update(const SceneState& world);

 private:
  gl::Device& device_;
  Meshes& meshes_;
  std::optional<ShelterMap> map_;
  std::optional<std::uint64_t> revision_;
  mat4 fromWorld_{1};
  gl::Buffer block_{"roofs"};
};

}  // namespace thaw::render
