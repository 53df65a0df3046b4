#pragma once

#include "gl/inputs.hpp"
#include "world/level/level_snow.hpp"

namespace thaw::render {

/// The height field of a scene's levels on the GPU: an atlas of its pages, and a table that says where each is.
class LevelMap {
 public:
  /// Uploads the pages that have changed, and returns what render/level/field.glsl reads.
  gl::Inputs update(const scene::LevelSnow& snow);

 private:
  void makeAtlas(std::size_t pages);
  void upload(const scene::SnowPage& page, std::size_t slot);
  [[nodiscard]] ivec2 cornerOf(std::size_t slot) const;

  std::optional<std::uint64_t> revision_;
  std::vector<std::shared_ptr<const scene::SnowPage>> slots_;  ///< The first stays blank.
  gl::Texture table_;
  gl::Texture tops_;
  gl::Texture shares_;
  gl::Buffer block_{"level grid"};
};

}  // namespace thaw::render
