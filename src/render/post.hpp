#pragma once

#include <array>

#include "gl/pass.hpp"
#include "render/params.hpp"
#include "render/scene_state.hpp"

namespace thaw::render {

/// The scales of red, green and blue that make a black body of the chosen temperature look like daylight (von Kries).
/// Its spectrum is taken from Wien's law, at one wavelength for each primary. Grey keeps its brightness.
vec3 whiteGains(const FrameParams& params);

/// From linear light to the display: bloom, tone mapping and anti-aliasing.
class Post {
 public:
  /// Each returns an sRGB picture that stays valid until its next call.
  const gl::Texture& tone(gl::Device& device, const gl::Texture& light, const SceneState& world);
  const gl::Texture& smooth(gl::Device& device, const gl::Texture& toned);

 private:
  const gl::Texture& drawBloom(gl::Device& device, const gl::Texture& light);

  std::array<gl::Texture, 4> bloom_;
  gl::Texture toned_;
  gl::Texture smoothed_;
};

/// The mean of each block of `samples` texels a side, in a texture of `format`.
gl::Texture downsample(gl::Device& device, const gl::Texture& source, int samples, gl::Format format);

}  // namespace thaw::render
