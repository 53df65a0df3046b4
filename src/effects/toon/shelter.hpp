#pragma once

#include <functional>

#include "gl/pass.hpp"

namespace thaw::toon {

/// A parallel view of some bounds, from the direction that cover comes from.
struct ShelterView {
  vec3 direction;
  Box bounds;

  /// To x and y from -1 to 1 across the bounds, and z in metres towards the cover's source.
  [[nodiscard]] mat4 fromWorld() const;
};

/// Height maps of what lies between objects and the falling cover, as square tiles of one texture.
class ShelterMap {
 public:
  /// Draws into tile `index` whatever may shelter its view, with the program in use. That program takes positions at
  /// location 0, and the uniform `uShelterFromMesh`: the view's fromWorld() times the object's transform.
  using DrawOccluders = std::function<void(gl::Pass& pass, std::size_t index)>;

  explicit ShelterMap(ivec2 size) : texture_("shelter", size, gl::Format::R32F, gl::Filter::Point) {}

  /// Clears the map, and draws `count` tiles of `tileSide` texels, which must fit.
  void draw(gl::Device& device, std::size_t count, int tileSide, const DrawOccluders& drawOccluders);
  /// The texels of a tile of the last draw().
  [[nodiscard]] gl::Rect tile(std::size_t index) const;
  [[nodiscard]] const gl::Texture& texture() const { return texture_; }

 private:
  gl::Texture texture_;
  int tileSide_ = 1;
};

}  // namespace thaw::toon
