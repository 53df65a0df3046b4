#pragma once

#include <array>

#include "effects/snow/params.hpp"
#include "gl/inputs.hpp"
#include "render/textures.hpp"

namespace thaw::render {

/// The colour, normal and roughness maps of the snow, the soil and the shore.
class MaterialMaps {
 public:
  /// Follows the parameters. It may run a pass, so call it outside one. Throws BadInput.
  void update(gl::Device& device, const snow::GroundParams& params);
  /// For render/terrain/material_maps.glsl.
  [[nodiscard]] const gl::Inputs& inputs() const { return inputs_; }

 private:
  /// A normal map and a roughness map, packed into one texture.
  class Finish {
   public:
    const gl::Texture& get(gl::Device& device, const std::string& normalMap, const std::string& roughnessMap);

   private:
    ImageSlot normals_;
    ImageSlot roughness_;
    std::array<std::uint32_t, 2> sources_{};  ///< The ids of the textures that were packed.
    std::array<std::string, 2> paths_;
    gl::Texture packed_;
  };

  std::array<ImageSlot, 3> colors_;
  std::array<Finish, 3> finishes_;
  gl::Inputs inputs_;
};

}  // namespace thaw::render
